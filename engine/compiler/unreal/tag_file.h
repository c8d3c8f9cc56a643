// Unreal's gameplay tag files: DefaultGameplayTags.ini, those in Config/Tags, and tables as CSV.

#ifndef ARBITER_ENGINE_COMPILER_UNREAL_TAG_FILE_H_
#define ARBITER_ENGINE_COMPILER_UNREAL_TAG_FILE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

struct ImportedTag {
  std::string name;
  Location where;
  std::optional<std::string> new_name;  // If set, this is a redirect, and declares nothing.
};

// Returns the file with all lines blanked but those about tags. DefaultEngine.ini can have secrets
// beside its redirects.
std::string OnlyTagLines(std::string_view ini);

// The extension of `file` gives the format.
std::vector<ImportedTag> ReadTagFile(std::string_view file, std::string_view text,
                                     Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_UNREAL_TAG_FILE_H_
