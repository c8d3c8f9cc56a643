#include "services/gateway/watch/record_outline.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "engine/host/records.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"

namespace arbiter::gateway {
namespace {

using google::protobuf::internal::WireFormatLite;

// Calls `visit(number, whole, content)` for each field. Only length-delimited fields have content.
bool ForEachField(std::string_view message,
                  absl::FunctionRef<void(int, std::string_view, std::string_view)> visit) {
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const uint8_t*>(message.data()),
                                            static_cast<int>(message.size()));
  while (std::cmp_less(in.CurrentPosition(), message.size())) {
    const int start = in.CurrentPosition();
    const uint32_t tag = in.ReadTag();
    int length = 0;
    const bool has_length =
        WireFormatLite::GetTagWireType(tag) == WireFormatLite::WIRETYPE_LENGTH_DELIMITED;
    if (!(has_length ? in.ReadVarintSizeAsInt(&length) && in.Skip(length)
                     : WireFormatLite::SkipField(&in, tag)))
      return false;
    const std::string_view whole = message.substr(start, in.CurrentPosition() - start);
    visit(WireFormatLite::GetTagFieldNumber(tag), whole, whole.substr(whole.size() - length));
  }
  return true;
}

bool HasField(std::string_view message, int wanted) {
  bool found = false;
  ForEachField(message,
               [&](int number, std::string_view, std::string_view) { found |= number == wanted; });
  return found;
}

}  // namespace

std::optional<RecordOutline> RecordOutline::Of(std::string_view record) {
  RecordOutline outline;
  std::string rest;
  const bool sound =
      ForEachField(record, [&](int number, std::string_view whole, std::string_view content) {
        if (number == internal::JournalRecord::kEventsFieldNumber) {
          outline.events.push_back(content);
        } else if (number == internal::JournalRecord::kRequestsFieldNumber) {
          outline.has_command = outline.has_command ||
                                HasField(content, internal::StoredRequest::kCommandFieldNumber);
        } else {
          rest += whole;
        }
      });
  if (!sound || !engine::ParseRecord(rest, outline.rest).ok()) return std::nullopt;
  outline.deletes = !outline.events.empty() &&
                    HasField(outline.events.back(), v1::Event::kWorldDeletedFieldNumber);
  return outline;
}

}  // namespace arbiter::gateway
