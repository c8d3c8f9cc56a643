// Faults of a file as a whole, which a parser would report as something else.

#ifndef ARBITER_ENGINE_COMPILER_YAML_PLAIN_TEXT_H_
#define ARBITER_ENGINE_COMPILER_YAML_PLAIN_TEXT_H_

#include <string_view>

#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

// Reports UTF-16 that has no byte order mark, and a Markdown fence around the content. Returns
// whether to go on and parse the file, which is always so for a stored pack.
bool CheckPlainText(std::string_view file, std::string_view text, Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_YAML_PLAIN_TEXT_H_
