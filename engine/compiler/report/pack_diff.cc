#include "engine/compiler/report/pack_diff.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/compiler/pack/written_rules.h"
#include "engine/compiler/tables/read_sheet.h"
#include "engine/compiler/yaml/document.h"

namespace arbiter::engine {
namespace {

// A list of names is treated as a set, and any other list as a map keyed by index.
struct Tree {
  std::optional<std::string> text;
  std::map<std::string, Tree> parts;
};

void Merge(const Node& node, bool top, Tree& tree) {
  if (node.kind == Node::Kind::kScalar) tree.text = node.text;
  for (const Node::Entry& entry : node.entries)
    Merge(*entry.value, false, tree.parts[absl::StrCat(top ? "" : ".", entry.key->text)]);
  const bool is_set = absl::c_all_of(
      node.items, [](const Node* item) { return item->kind == Node::Kind::kScalar; });
  for (const Node* item : node.items) {
    Tree& part =
        tree.parts[absl::StrCat("[", is_set ? item->text : absl::StrCat(tree.parts.size()), "]")];
    if (!is_set) Merge(*item, false, part);
  }
}

// A row goes by its key, or else by its place in its group.
void MergeRows(const Sheet& sheet, Tree& table) {
  std::erase_if(table.parts, [](const auto& part) {
    return part.first == ".rows" || part.first == ".file" || part.first == ".sheet";
  });
  absl::flat_hash_map<std::string, int> counts;
  for (const Sheet::Row& row : sheet.rows) {
    std::string name = row.cells[sheet.key ? *sheet.key : *sheet.group].values.front();
    if (!sheet.key) absl::StrAppend(&name, ", row ", ++counts[name]);
    Tree& cells = table.parts[absl::StrCat("[", name, "]")];
    for (size_t i = 0; i < row.cells.size(); ++i) {
      if (!row.cells[i].values.empty())
        cells.parts["." + sheet.columns[i].name].text = absl::StrJoin(row.cells[i].values, ", ");
    }
  }
}

// Puts each table's cells in place of the lines of its file.
void MergeTables(const PackFiles& files, Tree& tree) {
  if (!tree.parts.contains("tables")) return;
  Diagnostics unused;
  unused.MarkStored();
  LoadPack(files, "", unused, [&](const WrittenRules& rules, Diagnostics&) {
    for (const Sheet& sheet : rules.sheets) {
      if (sheet.def->has_file())
        tree.parts.erase(PathOf(*sheet.def, rules.places.Of(*sheet.def).file));
      MergeRows(sheet, tree.parts["tables"].parts["." + sheet.def->name()]);
    }
  });
}

Tree TreeOf(const PackFiles& files) {
  absl::flat_hash_set<std::string> imported;
  for (const v1::PackFile& file : files) {
    for (std::string& path : ListImports(file)) imported.insert(std::move(path));
  }
  Tree tree;
  for (const v1::PackFile& file : files) {
    Diagnostics unused;
    unused.MarkStored();  // Either side may be a published pack.
    if (imported.contains(file.path())) {
      for (const std::string_view line : absl::StrSplit(file.text(), '\n', absl::SkipWhitespace()))
        tree.parts[file.path()].parts[absl::StrCat(": ", line)];
    } else if (const auto document = Document::Parse(file.path(), file.text(), unused)) {
      const Node* root =
          file.under_key().empty() ? &document->root() : document->root().Find(file.under_key());
      if (root != nullptr) Merge(*root, true, tree);
    }
  }
  MergeTables(files, tree);
  return tree;
}

void Compare(const std::string& path, const Tree* before, const Tree* after,
             std::vector<Difference>& out) {
  const Tree nothing;
  // A whole kind, such as `effects`, is listed by its members.
  const bool is_kind = path.find_first_of(".[:") == std::string::npos;
  const auto text_of = [](const Tree* tree) {
    return tree == nullptr ? std::nullopt : std::optional(tree->text.value_or(""));
  };
  const Tree& old = before == nullptr ? nothing : *before;
  const Tree& now = after == nullptr ? nothing : *after;
  if (old.text != now.text || (!is_kind && (before == nullptr || after == nullptr))) {
    out.push_back({path, text_of(before), text_of(after)});
    return;
  }
  std::map<std::string, std::pair<const Tree*, const Tree*>> parts;
  for (const auto& [key, part] : old.parts) parts[key].first = &part;
  for (const auto& [key, part] : now.parts) parts[key].second = &part;
  for (const auto& [key, both] : parts) Compare(path + key, both.first, both.second, out);
}

}  // namespace

std::vector<Difference> DiffPacks(const PackFiles& before, const PackFiles& after) {
  const Tree old = TreeOf(before);
  const Tree now = TreeOf(after);
  std::vector<Difference> differences;
  Compare("", &old, &now, differences);
  return differences;
}

}  // namespace arbiter::engine
