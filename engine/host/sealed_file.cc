#include "engine/host/sealed_file.h"

#include <cstddef>
#include <cstdint>

#include "absl/crc/crc32c.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace arbiter::engine {
namespace {

// A head is the mark, this many hexadecimal digits each of length and checksum, and a line break.
constexpr size_t kDigits = 8;

std::string HeadOf(const FileKind& kind, std::string_view body) {
  return absl::StrFormat("%s%08x%08x\n", MarkOf(kind), body.size(),
                         static_cast<uint32_t>(absl::ComputeCrc32c(body)));
}

absl::Status Changed(const FileKind& kind) {
  return absl::InvalidArgumentError(
      absl::StrCat(kind.name, ": has been changed; copy it as binary, not as text"));
}

}  // namespace

std::string MarkOf(const FileKind& kind) { return absl::StrCat("arbiter ", kind.name, " "); }

std::string Seal(const FileKind& kind, std::string_view body) {
  return absl::StrCat(HeadOf(kind, body), body);
}

absl::StatusOr<std::string_view> TakeSealed(const FileKind& kind, std::string_view& bytes) {
  const std::string mark = MarkOf(kind);
  const size_t head_bytes = mark.size() + 2 * kDigits + 1;
  size_t size = 0;
  if (!bytes.starts_with(mark) || !absl::SimpleHexAtoi(bytes.substr(mark.size(), kDigits), &size))
    return absl::InvalidArgumentError(absl::StrCat(kind.name, ": is not ", kind.description));
  if (bytes.size() < head_bytes || bytes.size() - head_bytes < size)
    return absl::InvalidArgumentError(absl::StrCat(kind.name, ": has been cut short"));
  const std::string_view body = bytes.substr(head_bytes, size);
  if (!bytes.starts_with(HeadOf(kind, body))) return Changed(kind);
  bytes.remove_prefix(head_bytes + size);
  return body;
}

absl::StatusOr<std::string_view> Unseal(const FileKind& kind, std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view body, TakeSealed(kind, bytes));
  if (bytes.empty()) return body;
  return absl::InvalidArgumentError(
      absl::StrCat(kind.name, ": has ", bytes.size(), " more bytes after its end"));
}

}  // namespace arbiter::engine
