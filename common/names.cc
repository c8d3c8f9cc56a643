#include "common/names.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace arbiter {
namespace {

bool StartsCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }

}  // namespace

std::string Quoted(std::string_view text) {
  constexpr size_t kShownBytes = 200;
  size_t cut = std::min(text.size(), kShownBytes);
  while (cut > 0 && cut < text.size() && !StartsCharacter(text[cut])) --cut;
  // A no-break space would pass for a plain one.
  const std::string shown =
      absl::StrReplaceAll(absl::Utf8SafeCEscape(text.substr(0, cut)), {{"\u00A0", "\\u00A0"}});
  return absl::StrCat("\"", shown, cut < text.size() ? "...\"" : "\"");
}

int CountCharacters(std::string_view text) {
  return static_cast<int>(absl::c_count_if(text, StartsCharacter));
}

bool IsWordByte(char c) { return absl::ascii_isalnum(c) || c == '_' || !absl::ascii_isascii(c); }

bool IsIdentifier(std::string_view text) {
  return !text.empty() && !absl::ascii_isdigit(text.front()) && absl::c_all_of(text, IsWordByte);
}

absl::Status CheckId(std::string_view field, std::string_view id) {
  if (id.empty()) return absl::InvalidArgumentError(absl::StrCat(field, ": is required"));
  if (id.size() > kMaxIdBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat(field, ": has ", id.size(), " bytes; the limit is ", kMaxIdBytes));
  }
  if (absl::c_any_of(id, absl::ascii_iscntrl)) {
    return absl::InvalidArgumentError(
        absl::StrCat(field, ": ", Quoted(id), " contains a control character"));
  }
  return absl::OkStatus();
}

}  // namespace arbiter
