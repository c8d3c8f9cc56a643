#include "engine/host/feed_record.h"

#include "absl/status/status_macros.h"
#include "engine/host/compression.h"
#include "engine/host/records.h"

namespace arbiter::engine {

void PackEvents(std::string_view events, const Writer<internal::FeedRecord>& out, Effort effort) {
  if (events.empty()) return;
  out.set_unpacked_size(static_cast<uint32_t>(events.size()));
  Compress(events, [&](std::string_view block) { out.set_packed_events(block); }, effort);
}

absl::StatusOr<std::string> UnpackEvents(const internal::FeedRecord& record) {
  return Decompress(record.packed_events(), record.unpacked_size());
}

absl::Status ParseFeedRecord(std::string_view bytes, internal::FeedRecord& record) {
  ABSL_RETURN_IF_ERROR(ParseRecord(bytes, record));
  ABSL_ASSIGN_OR_RETURN(const std::string events, UnpackEvents(record));
  record.clear_packed_events();
  return record.MergeFromString(events) ? absl::OkStatus()
                                        : absl::DataLossError("the events of a commit are damaged");
}

}  // namespace arbiter::engine
