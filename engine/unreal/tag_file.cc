#include "engine/unreal/tag_file.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/text/lines.h"
#include "engine/unreal/table.h"

namespace arbiter::engine {
namespace {

std::pair<std::string_view, std::string_view> SplitAssignment(std::string_view text) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  return {absl::StripAsciiWhitespace(parts.first), absl::StripAsciiWhitespace(parts.second)};
}

// One value in `(Tag="A.B",DevComment="...")`. A comment can hold anything, `Tag=` included.
std::optional<std::string_view> Property(std::string_view text, std::string_view wanted) {
  if (!absl::ConsumePrefix(&text, "(")) return std::nullopt;
  bool quoted = false;
  size_t start = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && (text[i] == ',' || text[i] == ')')) {
      const auto [name, value] = SplitAssignment(text.substr(start, i - start));
      if (absl::EqualsIgnoreCase(name, wanted))
        return absl::StripSuffix(absl::StripPrefix(value, "\""), "\"");
      start = i + 1;
    }
  }
  return std::nullopt;
}

std::vector<ImportedTag> ReadIni(std::string_view file, std::string_view text,
                                 Diagnostics& diagnostics) {
  std::vector<ImportedTag> tags;
  bool recognised = false;
  Location where{file, 0, 1};
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    ++where.line;
    auto [key, value] = SplitAssignment(line);
    recognised |= absl::StartsWithIgnoreCase(key, "[/Script/GameplayTags.");
    // In Unreal's lists, + and . add an entry, - takes one away, and ! empties the list.
    const char action = key.find_first_of("+.-!") == 0 ? key.front() : '\0';
    if (action != '\0') key = absl::StripLeadingAsciiWhitespace(key.substr(1));
    const bool redirects = absl::EqualsIgnoreCase(key, "GameplayTagRedirects");
    if (!redirects && !absl::EqualsIgnoreCase(key, "GameplayTagList") &&
        !absl::EqualsIgnoreCase(key, "RestrictedGameplayTagList"))
      continue;
    recognised = true;
    const std::optional<std::string_view> name = Property(value, redirects ? "OldTagName" : "Tag");
    const std::optional<std::string_view> new_name =
        redirects ? Property(value, "NewTagName") : std::nullopt;
    if (action != '!' && (!name || new_name.has_value() != redirects)) {
      diagnostics.Error(where, redirects
                                   ? R"(expected (OldTagName="A",NewTagName="B") after the =)"
                                   : R"(expected (Tag="Some.Tag",DevComment="") after the =)");
    } else if (action == '!' || action == '-') {
      std::erase_if(tags, [&](const ImportedTag& other) {
        return other.new_name.has_value() == redirects &&
               (action == '!' || absl::EqualsIgnoreCase(other.name, *name));
      });
    } else {
      tags.push_back({std::string(*name), where, std::optional<std::string>(new_name)});
    }
  }
  if (!recognised)
    diagnostics.Error({file},
                      "has no [/Script/GameplayTags...] section and no GameplayTagList line");
  return tags;
}

std::vector<ImportedTag> ReadCsv(std::string_view file, std::string_view text,
                                 Diagnostics& diagnostics) {
  std::vector<ImportedTag> tags;
  std::optional<size_t> column;
  for (const Table::Row& row : ReadTable(file, text, diagnostics).rows) {
    if (!column) {
      column = row.ColumnOf("Tag");
    } else if (row.ColumnOf("Tag") == column && row.ColumnOf("DevComment")) {
      continue;  // Another block has its header.
    } else if (!row.Cell(*column).empty()) {
      tags.push_back({row.cells[*column], row.where});
    } else {
      diagnostics.Error(row.where, "this row has nothing in the Tag column");
    }
  }
  if (!column) diagnostics.Error({file}, "has no column headed Tag");
  return tags;
}

}  // namespace

std::string OnlyTagLines(std::string_view ini) {
  std::string kept;
  for (const std::string_view line : absl::StrSplit(ini, '\n'))
    absl::StrAppend(&kept, absl::StrContainsIgnoreCase(line, "GameplayTag") ? line : "", "\n");
  return kept;
}

std::vector<ImportedTag> ReadTagFile(std::string_view file, std::string_view text,
                                     Diagnostics& diagnostics) {
  const std::string lines = PlainLines(text);
  text = lines;
  if (absl::EndsWithIgnoreCase(file, ".ini")) return ReadIni(file, text, diagnostics);
  if (absl::EndsWithIgnoreCase(file, ".csv")) return ReadCsv(file, text, diagnostics);
  diagnostics.Error({file}, "a tag file must be .ini or .csv");
  return {};
}

}  // namespace arbiter::engine
