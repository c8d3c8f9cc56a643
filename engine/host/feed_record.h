// A feed record holds its events compressed.

#ifndef ARBITER_ENGINE_HOST_FEED_RECORD_H_
#define ARBITER_ENGINE_HOST_FEED_RECORD_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/internal/storage.writer.h"
#include "engine/host/compression.h"

namespace arbiter::engine {

// `events` is the encoding of the field FeedRecord.events.
void PackEvents(std::string_view events, const Writer<internal::FeedRecord>& out,
                Effort effort = Effort::kUsual);
// Gives that encoding back, or DATA_LOSS.
absl::StatusOr<std::string> UnpackEvents(const internal::FeedRecord& record);

// Parses a stored record, and fills in its `events`.
absl::Status ParseFeedRecord(std::string_view bytes, internal::FeedRecord& record);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_FEED_RECORD_H_
