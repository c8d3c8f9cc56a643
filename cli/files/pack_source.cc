#include "cli/files/pack_source.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <system_error>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/files/text_file.h"
#include "cli/files/walk.h"
#include "cli/files/workbook.h"
#include "engine/compiler/advice/advice.h"
#include "engine/compiler/tables/grid.h"
#include "engine/compiler/unreal/tag_file.h"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;

bool IsFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::string NameOf(const fs::path& path) {
  std::error_code ignored;
  const fs::path full = fs::absolute(path / "", ignored).lexically_normal().parent_path();
  if (IsFolder(path)) return full.filename().string();
  return (full.stem() == "pack" ? full.parent_path().filename() : full.stem()).string();
}

// A host tells versions of a pack apart by ID. This ID never leaves the process.
std::string LocalIdOf(const engine::PackFiles& files) {
  size_t hash = 0;
  for (const v1::PackFile& file : files)
    hash = absl::HashOf(hash, file.path(), file.text(), file.under_key());
  return absl::StrCat("local-", hash);
}

class PackReader {
 public:
  explicit PackReader(fs::path folder) : folder_(std::move(folder)) {}

  void Add(const std::string& path, std::string_view under_key = "") {
    if (std::ranges::find(source_.files, path, &v1::PackFile::path) != source_.files.end()) return;
    absl::StatusOr<std::string> text = Read(path);
    if (!text.ok()) {
      diagnostics_.Error({path}, std::string(text.status().message()));
      return;
    }
    v1::PackFile& file = *source_.files.Add();
    file.set_path(path);
    file.set_text(absl::EndsWithIgnoreCase(path, ".ini") ? engine::OnlyTagLines(*text)
                                                         : *std::move(text));
    file.set_under_key(under_key);
  }

  PackSource Finish(std::string name, const engine::Review& review) && {
    std::vector<std::string> imports;
    for (const v1::PackFile& file : source_.files) {
      std::ranges::move(engine::ListImports(file), std::back_inserter(imports));
    }
    // An import that is not there is left for LoadPack, which can say where it was named.
    for (const std::string& path : imports) {
      const auto sheet = engine::SplitSheetPath(path);
      source_.imports.push_back(folder_ / (sheet ? sheet->first : path));
      if (std::error_code ignored; fs::exists(source_.imports.back(), ignored)) Add(path);
    }
    if (diagnostics_.empty())
      source_.pack =
          engine::LoadPack(source_.files, LocalIdOf(source_.files), diagnostics_, review);
    source_.name = std::move(name);
    source_.errors = InFolder(diagnostics_.Sorted());
    source_.warnings = InFolder(diagnostics_.SortedWarnings());
    return std::move(source_);
  }

 private:
  absl::StatusOr<std::string> Read(const std::string& path) {
    const auto sheet = engine::SplitSheetPath(path);
    if (!sheet) return ReadTextFile(folder_ / path);
    const auto [workbook, is_new] = workbooks_.try_emplace(sheet->first);
    if (is_new) workbook->second = Workbook::Open(folder_ / sheet->first);
    return workbook->second.ok() ? workbook->second->Sheet(sheet->second)
                                 : workbook->second.status();
  }

  std::vector<engine::Diagnostic> InFolder(std::vector<engine::Diagnostic> diagnostics) const {
    for (engine::Diagnostic& each : diagnostics) {
      if (!each.file.empty()) each.file = (folder_ / each.file).lexically_normal().string();
    }
    return diagnostics;
  }

  fs::path folder_;
  PackSource source_;
  engine::Diagnostics diagnostics_;
  std::map<std::string, absl::StatusOr<Workbook>> workbooks_;
};

// Errors in the scenarios are left for `arbiter test` to report.
std::vector<std::string> ScenariosIn(const fs::path& folder) {
  std::vector<std::string> texts;
  for (const fs::path& file : FindScenarios(folder / ".").value_or(std::vector<fs::path>()))
    texts.push_back(ReadTextFile(file).value_or(""));
  return texts;
}

}  // namespace

absl::Status PackSource::status() const {
  if (errors.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrJoin(errors, "\n", [](std::string* out, const engine::Diagnostic& error) {
        absl::StrAppend(out, error.ToString());
      }));
}

PackSource ReadPack(const fs::path& path, Advice advice) {
  return ReadPack(path, [&](const engine::WrittenRules& rules, engine::Diagnostics& out) {
    if (advice == Advice::kNone) return;
    engine::WarnOfUnused(rules, ScenariosIn(IsFolder(path) ? path : path.parent_path()), out);
    engine::WarnOfEndlessWaits(rules, out);
    engine::WarnOfLoops(rules, out);
  });
}

PackSource ReadPack(const fs::path& path, const engine::Review& review) {
  const absl::StatusOr<std::vector<fs::path>> files = FindRules(path);
  if (!files.ok()) return {.errors = {{.message = std::string(files.status().message())}}};
  const bool is_folder = IsFolder(path);
  const fs::path folder = is_folder ? path : path.parent_path();
  PackReader reader(folder);
  for (const fs::path& file : *files)
    reader.Add((is_folder ? file.lexically_relative(path) : file.filename()).generic_string());
  return std::move(reader).Finish(NameOf(path), review);
}

PackSource ReadInlinePack(const fs::path& file, std::string_view key,
                          const engine::Review& review) {
  PackReader reader(file.parent_path());
  reader.Add(file.filename().string(), key);
  return std::move(reader).Finish(NameOf(file), review);
}

absl::StatusOr<std::vector<fs::path>> FindScenarios(const fs::path& path) {
  if (IsFolder(path)) return Walk(path, engine::IsScenarioPath);
  return std::vector{path};
}

absl::StatusOr<std::vector<fs::path>> FindRules(const fs::path& path) {
  if (IsFolder(path)) return Walk(path, engine::IsRulesPath, {.follows_links = true});
  return std::vector{path};
}

}  // namespace arbiter::cli
