#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "cli/codegen/languages.h"
#include "cli/codegen/source_text.h"
#include "cli/designer/subcommands.h"
#include "cli/files/pack_source.h"
#include "engine/compiler/pack/interface.h"

namespace arbiter::cli {

Exit Generate(const GenerateOptions& options) {
  const PackSource source = ReadPack(options.pack);
  if (source.pack == nullptr) return source.status();
  const engine::PackInterface pack = engine::InterfaceOf(*source.pack, options.for_players);
  std::vector<std::string> space =
      absl::StrSplit(options.space, absl::ByAnyChar(".:"), absl::SkipEmpty());
  if (space.empty()) space.push_back(source.name);
  for (std::string& part : space) part = IdentifierOf(part);
  if (options.language == "csharp") std::cout << WriteCSharp(pack, space);
  if (options.language == "cpp") std::cout << WriteCpp(pack, space);
  if (options.language == "typescript") std::cout << WriteTypeScript(pack);
  return 0;
}

}  // namespace arbiter::cli
