#include "engine/host/archive_file.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/crc/crc32c.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/host/compression.h"
#include "engine/host/records.h"
#include "protos/writer/frames.h"

namespace arbiter::engine {
namespace {

// A chunk's head is this mark, 8 hexadecimal digits each of length and checksum, and a line break.
constexpr std::string_view kMark = "arbiter archive ";
constexpr size_t kDigits = 8;
constexpr size_t kHeadBytes = kMark.size() + 2 * kDigits + 1;

std::string HeadOf(std::string_view body) {
  return absl::StrFormat("%s%08x%08x\n", kMark, body.size(),
                         static_cast<uint32_t>(absl::ComputeCrc32c(body)));
}

}  // namespace

std::string WriteArchive(const internal::Archive& chunk) {
  const std::string body = chunk.SerializeAsString();
  return HeadOf(body) + body;
}

absl::StatusOr<std::string_view> TakeChunk(std::string_view& bytes) {
  size_t size = 0;
  if (!bytes.starts_with(kMark) || !absl::SimpleHexAtoi(bytes.substr(kMark.size(), kDigits), &size))
    return absl::InvalidArgumentError("archive: is not an export from Arbiter");
  if (bytes.size() < kHeadBytes + size)
    return absl::InvalidArgumentError("archive: has been cut short");
  const std::string_view chunk = bytes.substr(0, kHeadBytes + size);
  if (!chunk.starts_with(HeadOf(chunk.substr(kHeadBytes))))
    return absl::InvalidArgumentError("archive: has been changed; copy it as binary, not as text");
  bytes.remove_prefix(chunk.size());
  return chunk;
}

absl::StatusOr<internal::Archive> ReadArchive(std::string_view& bytes) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view chunk, TakeChunk(bytes));
  internal::Archive archive;
  if (archive.ParseFromString(chunk.substr(kHeadBytes)) && IsKnownFormat(archive.format()))
    return archive;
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
