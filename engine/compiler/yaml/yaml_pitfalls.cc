#include "engine/compiler/yaml/yaml_pitfalls.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/names.h"

namespace arbiter::engine {
namespace {

constexpr size_t kNone = std::string_view::npos;

// Skips the first word, and the space after it, if that word starts with one of `marks`.
std::string_view SkipWord(std::string_view written, std::string_view marks) {
  if (written.empty() || !absl::StrContains(marks, written.front())) return written;
  return absl::StripLeadingAsciiWhitespace(
      written.substr(std::min(written.find_first_of(" \t\n"), written.size())));
}

// The place of the quote that closes the one that `written` starts with.
size_t FindClosingQuote(std::string_view written) {
  const char quote = written.front();
  for (size_t i = 1; i < written.size(); ++i) {
    if (quote == '"' ? written[i] == '\\' : written.substr(i).starts_with("''")) {
      ++i;
    } else if (written[i] == quote) {
      return i;
    }
  }
  return kNone;
}

// Whether a formula stops inside brackets or quotes. An apostrophe within a word opens nothing.
bool IsUnfinished(std::string_view formula) {
  char quote = '\0';
  int depth = 0;
  for (size_t i = 0; i < formula.size(); ++i) {
    const char c = formula[i];
    if (quote != '\0') {
      if (c == quote) quote = '\0';
    } else if ((c == '"' || c == '\'') && (i == 0 || !IsWordByte(formula[i - 1]))) {
      quote = c;
    } else if (c == '(' || c == ')') {
      depth += c == '(' ? 1 : -1;
    }
  }
  return quote != '\0' || depth > 0;
}

}  // namespace

void CheckTag(std::string_view tag, std::string_view written, const Location& where,
              Diagnostics& diagnostics) {
  static constexpr auto kCoreTypes =
      std::to_array<std::string_view>({"str", "int", "float", "bool", "null", "seq", "map"});
  // yaml-cpp gives "?" for no tag, and "!" both for a lone ! and for any text in quotes.
  if (tag == "?" || (tag == "!" && !SkipWord(written, "&").starts_with('!'))) return;
  if (absl::ConsumePrefix(&tag, "tag:yaml.org,2002:") && absl::c_linear_search(kCoreTypes, tag))
    return;
  diagnostics.ErrorUnlessStored(
      where, R"(YAML takes a leading "!" for a tag, and drops it; in a formula, write "not")");
}

void ReportUnusedAnchor(std::string_view name, const Location& where, Diagnostics& diagnostics) {
  const std::string message =
      absl::StrCat("YAML takes ", Quoted(absl::StrCat("&", name)),
                   R"( for an anchor, and drops it. No alias uses it; in a formula, write "and")");
  if (absl::c_all_of(name, [](char c) { return IsWordByte(c) || c == '-'; })) {
    diagnostics.Warn(where, message);
  } else {
    diagnostics.ErrorUnlessStored(where, message);
  }
}

void CheckNotCutByComment(std::string_view value, std::string_view written, const Location& where,
                          Diagnostics& diagnostics) {
  written = SkipWord(written, "&");
  if (!absl::ConsumePrefix(&written, value)) return;
  const size_t gap = written.find_first_not_of(" \t");
  if (gap == kNone || written[gap] != '#') return;
  const std::string cut = absl::StrCat(R"(YAML takes " #" for a comment, and reads only )",
                                       Quoted(value), "; put the whole value in quotes");
  if (IsUnfinished(value)) {
    diagnostics.ErrorUnlessStored(where, cut);
  } else if (gap == 1 && written.size() > 2 && written[2] != '#' &&
             !absl::ascii_isspace(written[2])) {
    diagnostics.Warn(where, cut + ", or a space after the #");
  }
}

bool HasUnclosedQuote(std::string_view text, size_t start) {
  const std::string_view written = SkipWord(SkipWord(text.substr(start), "&!"), "&!");
  if (!written.starts_with('"') && !written.starts_with('\'')) return false;
  const size_t end = FindClosingQuote(written);
  if (end == kNone) return true;
  const size_t first_break = written.substr(0, end).find('\n');
  if (first_break == kNone) return false;

  // A value that goes on must be indented further than its key or dash. yaml-cpp does not check.
  const size_t at = text.size() - written.size();
  const size_t line_start = text.rfind('\n', at) + 1;
  const size_t first_word = text.find_first_not_of("- ", line_start);
  const size_t least_indent = first_word - line_start + (first_word == at ? 0 : 1);
  const auto is_another_entry = [least_indent](std::string_view line) {
    const size_t indent = line.find_first_not_of(' ');
    return indent < least_indent && (line.substr(indent).starts_with("- ") ||
                                     absl::StrContains(line, ": ") || line.ends_with(':'));
  };
  return absl::c_any_of(absl::StrSplit(written.substr(first_break, end - first_break), '\n'),
                        is_another_entry);
}

}  // namespace arbiter::engine
