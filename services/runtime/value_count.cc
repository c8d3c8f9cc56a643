#include "services/runtime/value_count.h"

#include <cstdint>

#include "absl/strings/str_cat.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"

namespace arbiter {
namespace {

using google::protobuf::internal::WireFormatLite;

// Returns false once it cannot go on.
bool CountValues(google::protobuf::io::CodedInputStream& in,
                 const google::protobuf::Descriptor& type, size_t& count) {
  while (const uint32_t tag = in.ReadTag()) {
    if (++count > kMaxMessageValues) return false;
    const auto* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    const WireFormatLite::WireType wire_type = WireFormatLite::GetTagWireType(tag);
    // The API has no groups, and the fields of an unknown one would each be kept.
    if (wire_type == WireFormatLite::WIRETYPE_START_GROUP) return false;
    if (field == nullptr || field->message_type() == nullptr ||
        wire_type != WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
      if (!WireFormatLite::SkipField(&in, tag)) return false;
      continue;
    }
    const auto limit = in.ReadLengthAndPushLimit();
    if (!in.IncrementRecursionDepth() || !CountValues(in, *field->message_type(), count))
      return false;
    in.DecrementRecursionDepth();
    in.PopLimit(limit);
  }
  return true;
}

absl::Status JudgeCount(size_t count) {
  if (count <= kMaxMessageValues) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("the message is past the limit of ",
                                                 kMaxMessageValues, " values; send it as several"));
}

}  // namespace

absl::Status CheckValueCount(google::protobuf::io::ZeroCopyInputStream& bytes,
                             const google::protobuf::Descriptor& type) {
  google::protobuf::io::CodedInputStream in(&bytes);
  size_t count = 0;
  if (CountValues(in, type, count) || count > kMaxMessageValues) return JudgeCount(count);
  return absl::InvalidArgumentError(absl::StrCat("the message cannot be parsed as ",
                                                 type.full_name(),
                                                 "; it is malformed or nested too deeply"));
}

absl::Status CheckJsonValueCount(std::string_view json) {
  size_t count = 0;
  char quote = 0;  // Of the text that is open. The parser takes both kinds.
  for (size_t at = 0; at < json.size() && count <= kMaxMessageValues; ++at) {
    const char c = json[at];
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) quote = quote == 0 ? c : '\0';
    if (c == '\\') ++at;
    if (quote == 0 && (c == ',' || c == '{' || c == '[')) ++count;
  }
  return JudgeCount(count);
}

}  // namespace arbiter
