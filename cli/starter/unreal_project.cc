#include "cli/starter/unreal_project.h"

#include <algorithm>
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
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "cli/files/text_file.h"
#include "cli/files/walk.h"
#include "cli/starter/yaml_text.h"
#include "engine/compiler/pack/load.h"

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

// The keys of `import` that the file might go under, likeliest first. Loading the file decides.
std::vector<std::string_view> KindsOf(std::string_view path, std::string_view text) {
  const auto has = [text](std::string_view word) {
    return absl::StrContainsIgnoreCase(text, word);
  };
  // No word can be found in UTF-16 without a byte order mark. Loading the file reports that.
  if (absl::StrContains(text, '\0'))
    return {absl::EndsWithIgnoreCase(path, ".ini") ? "tags" : "curves"};
  if (absl::EndsWithIgnoreCase(path, ".ini")) {
    if (!has("GameplayTagsSettings]") && !has("GameplayTagList") && !has("GameplayTagRedirects"))
      return {};
    return {"tags"};
  }
  const bool is_table =
      absl::EndsWithIgnoreCase(path, ".csv") ||
      (absl::StripLeadingAsciiWhitespace(absl::StripPrefix(text, "\uFEFF")).starts_with('[') &&
       has("\"Name\""));
  if (!is_table) return {};
  if (has("DevComment")) return {"tags", "attributes", "curves"};
  if (has("BaseValue")) return {"attributes", "curves", "tags"};
  return {"curves", "attributes", "tags"};
}

// The imports that load together.
class Selection {
 public:
  // On failure, returns the first error and changes nothing. `options` are more keys of the entry.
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
    const engine::Diagnostic error = diagnostics.Sorted().front();
    return error.line == 0 ? error.message : absl::StrCat("line ", error.line, ": ", error.message);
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

struct Found {
  std::string shown;  // Its path within the project.
  std::string_view kind;
  v1::PackFile file;
};

// Returns nullopt if the file is irrelevant to a pack. An error says why the file is left out.
absl::StatusOr<std::optional<Found>> Examine(const fs::path& path, const fs::path& project,
                                             const fs::path& pack_folder) {
  ABSL_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path));
  Found found{.shown = path.lexically_relative(project).generic_string()};
  std::error_code ignored;  // An empty path fails to load.
  found.file.set_path(
      fs::relative(fs::absolute(path, ignored), fs::absolute(pack_folder, ignored), ignored)
          .generic_string());
  found.file.set_text(text);
  absl::Status first;
  for (const std::string_view kind : KindsOf(found.shown, text)) {
    found.kind = kind;
    const std::optional<std::string> error = Selection().Add(kind, found.file, "");
    if (!error) return found;
    first.Update(absl::InvalidArgumentError(absl::StrCat("not read as ", kind, ": ", *error)));
  }
  ABSL_RETURN_IF_ERROR(first);
  return std::nullopt;
}

// The entry's other keys, in the order to try. Unreal keeps each table's rows apart, so two tables
// can have the same names, and none of several attribute tables is for every entity.
std::vector<std::string> OptionsFor(const Found& found, bool several_archetypes) {
  const std::string stem = fs::path(found.shown).stem().string();
  const std::string dotted =
      absl::StrReplaceAll(fs::path(found.shown).replace_extension().generic_string(), {{"/", "."}});
  if (found.kind == "curves")
    return {"", "prefix: " + YamlText(stem + "."), "prefix: " + YamlText(dotted + ".")};
  if (found.kind == "tags" || !several_archetypes) return {""};
  return {"archetype: " + YamlText(stem), "archetype: " + YamlText(dotted)};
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
  UnrealImports imports;
  std::vector<Found> usable;
  for (const fs::path& path : paths) {
    absl::StatusOr<std::optional<Found>> found = Examine(path, project, pack_folder);
    if (!found.ok()) {
      imports.left_out.push_back(
          absl::StrCat(path.lexically_relative(project).string(), ": ", found.status().message()));
    } else if (std::optional<Found>& file = *found) {
      usable.push_back(*std::move(file));
    }
  }
  const bool several_archetypes = std::ranges::count(usable, "attributes", &Found::kind) > 1;
  Selection selection;
  for (const Found& found : usable) {
    std::optional<std::string> error;
    for (const std::string& options : OptionsFor(found, several_archetypes)) {
      error = selection.Add(found.kind, found.file, options);
      if (error) continue;
      imports.taken.push_back(
          absl::StrCat(found.shown, ": ", found.kind, options.empty() ? "" : ", with ", options));
      break;
    }
    if (error) imports.left_out.push_back(absl::StrCat(found.shown, ": ", *error));
  }
  imports.rules = selection.Rules();
  imports.pack = selection.pack();
  return imports;
}

}  // namespace arbiter::cli
