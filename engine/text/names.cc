#include "engine/text/names.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace arbiter::engine {
namespace {

bool StartsCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; }

}  // namespace

std::string Quoted(std::string_view text) {
  constexpr size_t kShownBytes = 200;
  if (text.size() <= kShownBytes) return absl::StrCat("\"", absl::Utf8SafeCEscape(text), "\"");
  size_t cut = kShownBytes;
  while (cut > 0 && !StartsCharacter(text[cut])) --cut;
  return absl::StrCat("\"", absl::Utf8SafeCEscape(text.substr(0, cut)), "...\"");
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

}  // namespace arbiter::engine
