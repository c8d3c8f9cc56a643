#include "engine/compiler/yaml/plain_text.h"

#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace arbiter::engine {

bool CheckPlainText(std::string_view file, std::string_view text, Diagnostics& diagnostics) {
  if (diagnostics.stored()) return true;
  if (absl::StrContains(text, '\0')) {
    diagnostics.Error({file},
                      "has zero bytes, so it is UTF-16 with no byte order mark, or is not text; "
                      "save it as UTF-8");
    return false;
  }
  Location where{file, 0, 1};
  bool at_start = true;
  for (std::string_view line : absl::StrSplit(text, '\n')) {
    ++where.line;
    // Further down, an indented fence may be part of a text.
    if (at_start) line = absl::StripLeadingAsciiWhitespace(line);
    at_start &= line.empty();
    if (line.starts_with("```") || line.starts_with("~~~")) {
      diagnostics.Error(where,
                        "this line is a Markdown code fence; keep only what is inside the fences");
      return false;
    }
  }
  return true;
}

}  // namespace arbiter::engine
