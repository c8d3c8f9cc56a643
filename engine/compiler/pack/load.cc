#include "engine/compiler/pack/load.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "arbiter/schema/pack_schema.pb.h"
#include "common/names.h"
#include "engine/compiler/pack/compile_rules.h"
#include "engine/compiler/pack/imports.h"
#include "engine/compiler/pack/pack_builder.h"
#include "engine/compiler/pack/written_rules.h"
#include "engine/compiler/tables/read_sheet.h"
#include "engine/compiler/tables/templates.h"
#include "engine/compiler/yaml/document.h"
#include "engine/compiler/yaml/schema_reader.h"

namespace arbiter::engine {
namespace {

constexpr uint32_t kPackFormat = 1;
constexpr size_t kMaxPackDefinitions = 100'000;

std::string Normal(const std::filesystem::path& path) {
  return path.lexically_normal().generic_string();
}

size_t DefinitionsIn(const std::deque<schema::PackDef>& files) {
  size_t count = 0;
  for (const schema::PackDef& file : files)
    count +=
        file.abilities_size() + file.effects_size() + file.items_size() + file.archetypes_size();
  return count;
}

// `values` is how many the pack has so far.
void ReadRules(const v1::PackFile& file, schema::PackDef& rules, SourceMap& places, size_t& values,
               size_t most_values, Templates& templates, Diagnostics& diagnostics) {
  std::unique_ptr<Document> document = Document::Parse(file.path(), file.text(), diagnostics);
  if (document == nullptr) return;
  if (values += document->values(); values > most_values) {
    diagnostics.Error(
        {file.path()},
        "with this file, the pack has more than 1,000,000 values, counting what aliases repeat");
    return;
  }
  const Node* root =
      file.under_key().empty() ? &document->root() : document->root().Find(file.under_key());
  if (root == nullptr) {
    diagnostics.Error({file.path()}, absl::StrCat("has no key ", Quoted(file.under_key())));
    return;
  }
  ReadSchema(*templates.Extract(root, document), rules, places, diagnostics);
  if (rules.has_format() && rules.format() != kPackFormat) {
    diagnostics.Error(places.OfKey(rules, schema::PackDef::kFormatFieldNumber),
                      absl::StrCat("this version of Arbiter reads format ", kPackFormat, " only"));
  }
}

bool HasFaultyTable(const std::deque<schema::PackDef>& rules, const SourceMap& places) {
  const auto is_misspelt = [&](const auto& part) { return places.IsMisspelt(&part); };
  return absl::c_any_of(rules, [&](const schema::PackDef& file) {
    return absl::c_any_of(file.tables(), [&](const schema::TableDef& table) {
      return is_misspelt(table) || absl::c_any_of(table.columns(), is_misspelt);
    });
  });
}

std::vector<Sheet> ReadSheets(const std::deque<schema::PackDef>& rules, const FilesByPath& files,
                              PackBuilder& builder) {
  std::vector<Sheet> sheets;
  size_t cells = 0;
  for (const schema::PackDef& def : rules) {
    for (const schema::TableDef& table : def.tables()) {
      const auto file = table.has_file()
                            ? files.find(PathOf(table, builder.places().Of(table).file))
                            : files.end();
      sheets.push_back(ReadSheet(table, file == files.end() ? nullptr : file->second,
                                 builder.places(), cells, builder.diagnostics()));
    }
  }
  return sheets;
}

}  // namespace

std::shared_ptr<const Pack> LoadPack(const PackFiles& files, std::string id,
                                     Diagnostics& diagnostics, const Review& review) {
  FilesByPath by_path;
  size_t bytes = 0;
  for (const v1::PackFile& file : files) {
    bytes += file.text().size();
    if (!by_path.try_emplace(Normal(file.path()), &file).second)
      diagnostics.Error({file.path()}, "is given twice");
  }
  if (bytes > kMaxPackBytes) {
    diagnostics.Error({},
                      absl::StrCat("the pack has ", bytes, " bytes; the limit is ", kMaxPackBytes));
    return nullptr;
  }

  absl::flat_hash_set<std::string> imported;
  for (const v1::PackFile& file : files) {
    for (std::string& path : ListImports(file)) imported.insert(std::move(path));
  }

  const size_t most_values =
      diagnostics.stored() ? std::numeric_limits<size_t>::max() : kMaxPackValues;
  auto pack = std::make_shared<Pack>();
  pack->id = std::move(id);
  PackBuilder builder(*pack, diagnostics);
  Templates templates(*schema::PackDef::descriptor());
  std::deque<schema::PackDef> rules;
  for (const auto& [path, file] : by_path) {
    if (file->under_key().empty() && (!IsRulesPath(path) || imported.contains(path))) continue;
    ReadRules(*file, rules.emplace_back(), builder.places(), builder.values(), most_values,
              templates, diagnostics);
    if (builder.values() > most_values) return nullptr;
  }
  const size_t errors = diagnostics.size();
  const std::vector<Sheet> sheets = ReadSheets(rules, by_path, builder);
  // Whatever uses a table that cannot be read would only seem to be wrong.
  if (diagnostics.size() > errors || (!sheets.empty() && HasFaultyTable(rules, builder.places())))
    return nullptr;
  if (!templates.empty()) {
    const size_t before = diagnostics.size();
    builder.values() += templates.Expand(sheets, most_values - builder.values(),
                                         rules.emplace_back(), builder.places(), diagnostics);
    // The same goes for whatever uses a template that cannot be filled.
    if (diagnostics.size() > before) return nullptr;
    if (builder.values() > most_values) {
      diagnostics.Error({},
                        "with what its templates give, the pack has more than 1,000,000 values");
      return nullptr;
    }
  }
  if (!diagnostics.stored() && DefinitionsIn(rules) > kMaxPackDefinitions) {
    diagnostics.Error({},
                      "the pack has more than 100,000 abilities, effects, items and archetypes");
    return nullptr;
  }
  if (rules.empty())
    diagnostics.Error({}, "the pack has no .yaml, .yml or .json file, other than scenarios");
  Import(rules, by_path, builder);
  CompileRules(rules, sheets, builder);
  if (!diagnostics.empty()) return nullptr;
  if (review) review({*pack, rules, builder.places(), sheets, builder.declarations()}, diagnostics);
  return pack;
}

std::shared_ptr<const Pack> LoadStoredPack(const PackFiles& files, std::string id,
                                           Diagnostics& diagnostics) {
  diagnostics.MarkStored();
  return LoadPack(files, std::move(id), diagnostics);
}

bool IsScenarioPath(std::string_view path) {
  return absl::EndsWithIgnoreCase(path, ".test.yaml") ||
         absl::EndsWithIgnoreCase(path, ".test.yml");
}

bool IsRulesPath(std::string_view path) {
  return !IsScenarioPath(path) &&
         (absl::EndsWithIgnoreCase(path, ".yaml") || absl::EndsWithIgnoreCase(path, ".yml") ||
          absl::EndsWithIgnoreCase(path, ".json"));
}

std::vector<std::string> ListImports(const v1::PackFile& file) {
  if (file.under_key().empty() && !IsRulesPath(file.path())) return {};
  // This saves parsing most files twice.
  if (!absl::StrContains(file.text(), "import") && !absl::StrContains(file.text(), "tables"))
    return {};
  schema::PackDef rules;
  SourceMap places;
  Diagnostics reported_later;
  reported_later.MarkStored();  // A stored pack has its imports whatever its faults.
  size_t values = 0;
  Templates unused(*schema::PackDef::descriptor());
  ReadRules(file, rules, places, values, Document::kMaxValues, unused, reported_later);
  std::vector<std::string> paths;
  for (const schema::TableDef& table : rules.tables()) {
    if (table.has_file()) paths.push_back(PathOf(table, file.path()));
  }
  for (const auto* entries :
       {&rules.import().tags(), &rules.import().curves(), &rules.import().attributes()}) {
    for (const schema::ImportDef::File& entry : *entries) {
      if (entry.has_file()) paths.push_back(PathFrom(file.path(), entry.file()));
    }
  }
  return paths;
}

}  // namespace arbiter::engine
