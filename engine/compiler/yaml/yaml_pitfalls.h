// Finds where YAML drops or swallows part of what was written, as with the `!` of `if: ! dead`.
//
// yaml-cpp reports only the value that is left, so these look at the text itself. In each,
// `written` is the rest of the file from where a value starts, which is at its tag or anchor if it
// has one.

#ifndef ARBITER_ENGINE_COMPILER_YAML_YAML_PITFALLS_H_
#define ARBITER_ENGINE_COMPILER_YAML_YAML_PITFALLS_H_

#include <cstddef>
#include <string_view>

#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

// `tag` is as yaml-cpp gives it. Only YAML's own, such as !!str, are allowed.
void CheckTag(std::string_view tag, std::string_view written, const Location& where,
              Diagnostics& diagnostics);

// Reports a scalar's anchor that no alias names. It may have been meant as part of the value.
void ReportUnusedAnchor(std::string_view name, const Location& where, Diagnostics& diagnostics);

// Reports an unquoted scalar whose end a `#` may have turned into a comment.
void CheckNotCutByComment(std::string_view value, std::string_view written, const Location& where,
                          Diagnostics& diagnostics);

// Whether the value at `start` of the file opens a quote that runs to the end of the file, or over
// a line that its indentation shows to be another key or item.
bool HasUnclosedQuote(std::string_view text, size_t start);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_YAML_YAML_PITFALLS_H_
