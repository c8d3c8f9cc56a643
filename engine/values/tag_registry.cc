#include "engine/values/tag_registry.h"

#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/names.h"
#include "common/spelling.h"

namespace arbiter::engine {
namespace {

constexpr size_t kMaxTagBytes = 256;

// Unreal allows any character in a tag but quotes and commas.
bool IsSegment(std::string_view segment) {
  return !segment.empty() && segment == absl::StripAsciiWhitespace(segment) &&
         !absl::StrContains(segment, "\uFFFD") && absl::c_none_of(segment, [](char c) {
           return absl::ascii_iscntrl(c) || c == '"' || c == '\'' || c == ',';
         });
}

}  // namespace

absl::StatusOr<TagId> TagRegistry::Declare(std::string_view name) {
  const std::vector<std::string_view> segments = absl::StrSplit(name, '.');
  if (name.size() > kMaxTagBytes || !absl::c_all_of(segments, IsSegment)) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(name), " is not a tag; write words joined by dots, without quotes or ",
                     "commas, in at most ", kMaxTagBytes, " bytes of Unicode"));
  }
  std::optional<TagId> tag;
  for (const std::string_view segment : segments) {
    std::string path = tag ? absl::StrCat(Name(*tag), ".", segment) : std::string(segment);
    const auto [entry, is_new] = by_lower_case_.try_emplace(absl::AsciiStrToLower(path));
    if (is_new) {
      entry->second = names_.Add(std::move(path));
      parents_.Add(tag);
    }
    tag = entry->second;
  }
  return *tag;
}

void TagRegistry::Redirect(std::string_view old_name, TagId tag) {
  by_lower_case_.try_emplace(absl::AsciiStrToLower(old_name), tag);
}

std::optional<TagId> TagRegistry::Find(std::string_view name) const {
  const auto entry = by_lower_case_.find(absl::AsciiStrToLower(name));
  if (entry == by_lower_case_.end()) return std::nullopt;
  return entry->second;
}

std::string TagRegistry::Unknown(std::string_view name) const {
  return UnknownName("tag", name, names_.all());
}

bool TagRegistry::Matches(TagId tag, TagId pattern) const {
  for (std::optional<TagId> at = tag; at; at = Parent(*at)) {
    if (*at == pattern) return true;
  }
  return false;
}

std::optional<TagId> TagRegistry::FirstMatch(absl::Span<const TagId> tags,
                                             absl::Span<const TagId> patterns) const {
  for (const TagId pattern : patterns) {
    if (absl::c_any_of(tags, [&](TagId tag) { return Matches(tag, pattern); })) return pattern;
  }
  return std::nullopt;
}

}  // namespace arbiter::engine
