#include "cli/starter/unreal_project.h"

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "cli/files/text_file.h"
#include "cli/files/walk.h"
#include "cli/starter/yaml_text.h"
#include "engine/pack/load.h"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFileName = "unreal.yaml";
constexpr auto kGenerated = std::to_array<std::string_view>(
    {"Binaries", "DerivedDataCache", "Intermediate", "Saved", "node_modules"});

bool MayBeData(std::string_view path) {
  return absl::EndsWithIgnoreCase(path, ".ini") || absl::EndsWithIgnoreCase(path, ".csv") ||
         absl::EndsWithIgnoreCase(path, ".json");
}

// The key of `import` that it would go under, going by its words. Loading it settles the matter.
std::optional<std::string_view> KindOf(std::string_view path, std::string_view text) {
  const auto has = [text](std::string_view word) {
    return absl::StrContainsIgnoreCase(text, word);
  };
  if (absl::EndsWithIgnoreCase(path, ".ini"))
    return has("[/Script/GameplayTags.") || has("GameplayTagList") || has("GameplayTagRedirects")
               ? std::optional("tags")
               : std::nullopt;
  if (absl::EndsWithIgnoreCase(path, ".json") &&
      !(absl::StripLeadingAsciiWhitespace(absl::StripPrefix(text, "\uFEFF")).starts_with('[') &&
        has("\"Name\"")))
    return std::nullopt;
  if (has("BaseValue")) return "attributes";
  return has("DevComment") ? "tags" : "curves";
}

// The imports that load together.
class Selection {
 public:
  // Returns the first error, and is then unchanged. `options` are more keys of the entry.
  std::optional<std::string> Add(std::string_view kind, const v1::PackFile& file,
                                 const std::string& options) {
    const std::string path = YamlText(file.path());
    entries_[kind].push_back(options.empty() ? path
                                             : absl::StrCat("{file: ", path, ", ", options, "}"));
    *files_.Add() = file;
    engine::PackFiles all = files_;
    v1::PackFile& rules = *all.Add();
    rules.set_path(kFileName);
    rules.set_text(Rules());
    engine::Diagnostics diagnostics;
    if (std::shared_ptr<const engine::Pack> pack = engine::LoadPack(all, "", diagnostics)) {
      pack_ = std::move(pack);
      return std::nullopt;
    }
    entries_[kind].pop_back();
    files_.RemoveLast();
    return diagnostics.Sorted().front().message;
  }

  std::string Rules() const {
    std::string text;
    for (const auto& [kind, entries] : entries_) {
      if (!entries.empty())
        absl::StrAppend(&text, "  ", kind, ":\n    - ", absl::StrJoin(entries, "\n    - "), "\n");
    }
    return text.empty() ? text
                        : "# yaml-language-server: $schema=.schemas/pack.json\nimport:\n" + text;
  }
  const std::shared_ptr<const engine::Pack>& pack() const { return pack_; }

 private:
  absl::btree_map<std::string_view, std::vector<std::string>> entries_;
  engine::PackFiles files_;
  std::shared_ptr<const engine::Pack> pack_;
};

// Unreal keeps each table's rows apart, so two tables can have the same names.
std::string SettingApart(std::string_view kind, const fs::path& file) {
  const std::string stem = file.stem();
  return kind == "curves" ? "prefix: " + YamlText(stem + ".") : "archetype: " + YamlText(stem);
}

}  // namespace

bool IsUnrealProject(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    if (at->path().extension() == ".uproject") return true;
  }
  return fs::exists(folder / "Config/DefaultGameplayTags.ini", error);
}

absl::StatusOr<UnrealImports> FindImports(const fs::path& project, const fs::path& pack_folder) {
  ABSL_ASSIGN_OR_RETURN(const std::vector<fs::path> paths,
                        Walk(project, MayBeData, {.skipped = kGenerated}));
  Selection selection;
  UnrealImports imports;
  for (const fs::path& path : paths) {
    const std::string shown = path.lexically_relative(project);
    const absl::StatusOr<std::string> text = ReadTextFile(path);
    if (!text.ok()) {
      imports.left_out.push_back(absl::StrCat(shown, ": ", text.status().message()));
      continue;
    }
    const std::optional<std::string_view> kind = KindOf(shown, *text);
    if (!kind) continue;
    v1::PackFile file;
    std::error_code ignored;  // An empty path fails to load.
    file.set_path(
        fs::relative(fs::absolute(path, ignored), fs::absolute(pack_folder, ignored), ignored));
    file.set_text(*text);
    const std::optional<std::string> error = selection.Add(*kind, file, "");
    const std::string apart = SettingApart(*kind, path);
    if (!error) {
      imports.taken.push_back(absl::StrCat(shown, ": ", *kind));
    } else if (kind != "tags" && !selection.Add(*kind, file, apart)) {
      imports.taken.push_back(absl::StrCat(shown, ": ", *kind, ", with ", apart));
    } else {
      imports.left_out.push_back(absl::StrCat(shown, ": not read as ", *kind, ": ", *error));
    }
  }
  imports.rules = selection.Rules();
  imports.pack = selection.pack();
  return imports;
}

}  // namespace arbiter::cli
