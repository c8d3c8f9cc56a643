#include "engine/compiler/unreal/tag_file.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/lines.h"
#include "common/names.h"
#include "engine/compiler/unreal/table.h"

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

// Reports a row that was read as a tag but looks like something else.
void CheckIsTag(const Table::Row& row, const Table::Row& header, size_t column,
                Diagnostics& diagnostics) {
  const std::string taken =
      absl::StrCat("this row was taken for the tag ", Quoted(row.Cell(column)));
  if (row.ColumnOf("Tag") && (row.ColumnOf("DevComment") || row.cells == header.cells)) {
    diagnostics.ErrorUnlessStored(
        row.where, taken + ", but looks like a second header; give each table a file of its own");
  } else if (row.ColumnOf("Tag")) {
    diagnostics.Warn(row.where,
                     taken + ". If it is a second header, give each table a file of its own");
  } else if (column > 0 && row.IsSummaryLabel(0) &&
             absl::c_all_of(row.Cell(column), absl::ascii_isdigit)) {
    diagnostics.ErrorUnlessStored(row.where,
                                  taken + ", but is a total; remove it, or start it with //");
  } else if (row.IsSummaryLabel(column)) {
    diagnostics.Warn(row.where, taken + ". If it is a total, remove it, or start it with //");
  }
}

std::vector<ImportedTag> ReadTagCsv(std::string_view file, std::string_view text,
                                    Diagnostics& diagnostics) {
  const Table table = ReadTable(file, text, diagnostics);
  const auto header = absl::c_find_if(
      table.rows, [](const Table::Row& row) { return row.ColumnOf("Tag").has_value(); });
  if (header == table.rows.end()) {
    diagnostics.Error({file}, "has no column headed Tag");
    return {};
  }
  const size_t column = *header->ColumnOf("Tag");
  for (const Table::Row& row : std::ranges::subrange(table.rows.begin(), header)) {
    // A title has one cell, and is not a dotted name.
    const std::string_view cell = row.Cell(column);
    if (cell.empty() ||
        (row.cells.size() == 1 && (!absl::StrContains(cell, '.') || absl::StrContains(cell, ' '))))
      continue;
    diagnostics.Warn(row.where, absl::StrCat("this row was skipped as a title, since line ",
                                             header->where.line, " was taken for the header; ",
                                             "move it below that, or start it with //"));
  }

  std::vector<ImportedTag> tags;
  for (const Table::Row& row : std::ranges::subrange(header + 1, table.rows.end())) {
    // Another block may have its own header.
    if (row.ColumnOf("Tag") == column && row.ColumnOf("DevComment")) continue;
    if (row.Cell(column).empty()) {
      diagnostics.Error(row.PlaceOf(column), "this row has nothing in the Tag column");
      continue;
    }
    CheckIsTag(row, *header, column, diagnostics);
    tags.push_back({row.cells[column], row.PlaceOf(column)});
  }
  return tags;
}

}  // namespace

std::string OnlyTagLines(std::string_view ini) {
  std::string kept;
  for (const std::string_view line : absl::StrSplit(ini, '\n'))
    absl::StrAppend(&kept, absl::StrContainsIgnoreCase(line, "GameplayTag") ? line : "", "\n");
  // The loader detects UTF-16 without a byte order mark by its zero bytes, so keep one.
  if (absl::StrContains(ini, '\0')) kept += '\0';
  return kept;
}

std::vector<ImportedTag> ReadTagFile(std::string_view file, std::string_view text,
                                     Diagnostics& diagnostics) {
  const std::string lines = PlainLines(text);
  text = lines;
  if (absl::EndsWithIgnoreCase(file, ".ini")) return ReadIni(file, text, diagnostics);
  if (absl::EndsWithIgnoreCase(file, ".csv")) return ReadTagCsv(file, text, diagnostics);
  diagnostics.Error({file}, "a tag file must be .ini or .csv");
  return {};
}

}  // namespace arbiter::engine
