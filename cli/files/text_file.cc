#include "cli/files/text_file.h"

#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/lines.h"
#include "engine/compiler/pack/load.h"
#include "unicode/normalizer2.h"
#include "unicode/ucnv.h"
#include "unicode/unistr.h"

namespace arbiter::cli {

absl::StatusOr<std::string> ReadTextFile(const std::filesystem::path& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return absl::ErrnoToStatus(error.value(), "cannot read it");
  if (size > engine::kMaxPackBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("has ", size, " bytes; the limit is ", engine::kMaxPackBytes));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) return absl::ErrnoToStatus(errno, "cannot read it");
  return PlainText(std::string(std::istreambuf_iterator<char>(file), {}));
}

std::string PlainText(const std::string& bytes) {
  const auto length = static_cast<int32_t>(bytes.size());
  UErrorCode ignored = U_ZERO_ERROR;
  const icu::UnicodeString decoded(
      bytes.data(), length, ucnv_detectUnicodeSignature(bytes.data(), length, nullptr, &ignored));
  std::string text;
  icu::Normalizer2::getNFCInstance(ignored)->normalize(decoded, ignored).toUTF8String(text);
  return PlainLines(text);
}

}  // namespace arbiter::cli
