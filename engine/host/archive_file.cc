#include "engine/host/archive_file.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "engine/host/compression.h"
#include "engine/host/records.h"
#include "engine/host/sealed_file.h"
#include "protos/writer/frames.h"

namespace arbiter::engine {

std::string WriteArchive(const internal::Archive& chunk) {
  return Seal(kArchiveFile, chunk.SerializeAsString());
}

absl::StatusOr<std::string_view> TakeChunk(std::string_view& bytes) {
  const std::string_view all = bytes;
  ABSL_RETURN_IF_ERROR(TakeSealed(kArchiveFile, bytes).status());
  return all.substr(0, all.size() - bytes.size());
}

absl::StatusOr<internal::Archive> ReadArchive(std::string_view& bytes) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view body, TakeSealed(kArchiveFile, bytes));
  internal::Archive archive;
  if (archive.ParseFromString(body) && IsKnownFormat(archive.format())) return archive;
  return absl::InvalidArgumentError(
      absl::StrCat("archive: has format ", archive.format(),
                   ", and this version of Arbiter reads formats up to ", kStoredFormat));
}

absl::StatusOr<std::vector<internal::StoredEntity>> EntitiesOf(const internal::Archive& archive) {
  std::vector entities(archive.entities().begin(), archive.entities().end());
  // Both are far past what a resolver could hold. A world keeps records of some departed entities.
  constexpr size_t kMostBytes = size_t{1} << 30U;
  constexpr size_t kMostRecords = 1'000'000;
  absl::Status damaged =
      absl::InvalidArgumentError("archive: its entities are damaged, or too large");
  size_t total = 0;
  for (const internal::Compressed& page : archive.entity_pages()) total += page.size();
  if (total > kMostBytes) return damaged;
  for (const internal::Compressed& page : archive.entity_pages()) {
    const absl::StatusOr<std::string> bytes = Decompress(page);
    if (!bytes.ok()) return damaged;
    for (std::string_view frames = *bytes; !frames.empty();) {
      const std::optional<std::string_view> record = TakeFrame(frames);
      if (!record || entities.size() >= kMostRecords ||
          !entities.emplace_back().ParseFromString(*record))
        return damaged;
    }
  }
  return entities;
}

}  // namespace arbiter::engine
