#include "services/store/archive_file.h"

#include <string>
#include <string_view>

#include "absl/crc/crc32c.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "services/store/records.h"

namespace arbiter::store {
namespace {

// Then 8 hexadecimal digits each of length and checksum, and a line break.
constexpr std::string_view kMark = "arbiter archive ";
constexpr size_t kDigits = 8;
constexpr size_t kHeadBytes = kMark.size() + 2 * kDigits + 1;

std::string HeadOf(std::string_view body) {
  return absl::StrFormat("%s%08x%08x\n", kMark, body.size(),
                         static_cast<uint32_t>(absl::ComputeCrc32c(body)));
}

}  // namespace

std::string WriteArchive(const v1::Archive& piece) {
  const std::string body = piece.SerializeAsString();
  return HeadOf(body) + body;
}

absl::StatusOr<std::string_view> TakePiece(std::string_view& bytes) {
  size_t size = 0;
  if (!bytes.starts_with(kMark) || !absl::SimpleHexAtoi(bytes.substr(kMark.size(), kDigits), &size))
    return absl::InvalidArgumentError("archive: is not an export from Arbiter");
  if (bytes.size() < kHeadBytes + size)
    return absl::InvalidArgumentError("archive: has been cut short");
  const std::string_view piece = bytes.substr(0, kHeadBytes + size);
  if (!piece.starts_with(HeadOf(piece.substr(kHeadBytes))))
    return absl::InvalidArgumentError("archive: has been changed; copy it as binary, not as text");
  bytes.remove_prefix(piece.size());
  return piece;
}

absl::StatusOr<v1::Archive> ReadArchive(std::string_view& bytes) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view piece, TakePiece(bytes));
  v1::Archive archive;
  if (archive.ParseFromString(piece.substr(kHeadBytes)) && archive.format() == kFormat)
    return archive;
  return absl::InvalidArgumentError(absl::StrCat("archive: has format ", archive.format(),
                                                 ", and this version of Arbiter reads format ",
                                                 kFormat));
}

}  // namespace arbiter::store
