// Writes the rows of attribute tables into a pack's definitions.
//
// A table declares what the pack does not, so the pack can give an imported attribute its bounds
// and hooks. A value that both give is an error, since neither would obviously win.

#ifndef ARBITER_ENGINE_PACK_IMPORT_ATTRIBUTES_H_
#define ARBITER_ENGINE_PACK_IMPORT_ATTRIBUTES_H_

#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "arbiter/v1/pack_file.pb.h"
#include "arbiter/v1/pack_schema.pb.h"
#include "engine/pack/pack_builder.h"
#include "engine/unreal/attribute_table.h"

namespace arbiter::engine {

class AttributeImporter {
 public:
  AttributeImporter(std::deque<v1::PackDef>& rules, PackBuilder& builder);

  void Import(const v1::ImportDef::File& entry, const v1::PackFile& file);

 private:
  struct Member {
    const v1::AttributeSetDef* set = nullptr;
    v1::AttributeDef* attribute = nullptr;
  };

  // Null if it belongs to another set.
  v1::AttributeDef* Declare(const ImportedAttribute& row);
  void GiveToArchetype(const std::string& name, const ImportedAttribute& row);
  // Reports a `field` that is already set.
  void Fill(std::string& field, double value, std::string_view what, const ImportedAttribute& row);
  // Names `def`, and places it.
  void Label(auto& def, const std::string& name, const Location& where);

  std::deque<v1::PackDef>& rules_;
  PackBuilder& builder_;
  absl::flat_hash_map<std::string, v1::AttributeSetDef*> sets_;
  absl::flat_hash_map<std::string, Member> attributes_;
  absl::flat_hash_map<std::string, v1::ArchetypeDef*> archetypes_;
  absl::flat_hash_map<std::pair<std::string, std::string>, v1::NamedFormula*> starting_values_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_PACK_IMPORT_ATTRIBUTES_H_
