#include "engine/host/feed_record.h"

#include <cstddef>
#include <memory>

#include "absl/status/status_macros.h"
#include "engine/host/records.h"
#include "lz4.h"

namespace arbiter::engine {
namespace {

// LZ4 cannot do better, so a damaged size does not get much memory.
constexpr size_t kBestRatio = 255;

absl::Status DamagedEvents() { return absl::DataLossError("the events of a commit are damaged"); }

}  // namespace

void PackEvents(std::string_view events, const Writer<internal::FeedRecord>& out) {
  if (events.empty()) return;
  const int size = static_cast<int>(events.size());
  const int most = LZ4_compressBound(size);
  const auto packed = std::make_unique_for_overwrite<char[]>(most);  // NOLINT(*-avoid-c-arrays)
  out.set_unpacked_size(size);
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
  const int packed_size = LZ4_compress_default(events.data(), packed.get(), size, most);
  out.set_packed_events({packed.get(), static_cast<size_t>(packed_size)});
}

absl::StatusOr<std::string> UnpackEvents(const internal::FeedRecord& record) {
  const std::string& packed = record.packed_events();
  if (record.unpacked_size() > kBestRatio * packed.size() ||
      record.unpacked_size() > LZ4_MAX_INPUT_SIZE)
    return DamagedEvents();
  std::string events(record.unpacked_size(), '\0');
  const int size = static_cast<int>(events.size());
  if (size > 0 && LZ4_decompress_safe(packed.data(), events.data(), static_cast<int>(packed.size()),
                                      size) != size)
    return DamagedEvents();
  return events;
}

absl::Status ParseFeedRecord(std::string_view bytes, internal::FeedRecord& record) {
  ABSL_RETURN_IF_ERROR(ParseRecord(bytes, record));
  ABSL_ASSIGN_OR_RETURN(const std::string events, UnpackEvents(record));
  record.clear_packed_events();
  return record.MergeFromString(events) ? absl::OkStatus() : DamagedEvents();
}

}  // namespace arbiter::engine
