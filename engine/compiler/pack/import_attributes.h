// Writes the rows of attribute tables into a pack's definitions.
//
// A table declares what the pack does not, so the pack can give an imported attribute its bounds
// and hooks. A value that both give is an error, since neither would obviously win.

#ifndef ARBITER_ENGINE_COMPILER_PACK_IMPORT_ATTRIBUTES_H_
#define ARBITER_ENGINE_COMPILER_PACK_IMPORT_ATTRIBUTES_H_

#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "arbiter/schema/pack_schema.pb.h"
#include "arbiter/v1/pack_file.pb.h"
#include "engine/compiler/pack/pack_builder.h"
#include "engine/compiler/unreal/attribute_table.h"

namespace arbiter::engine {

class AttributeImporter {
 public:
  AttributeImporter(std::deque<schema::PackDef>& rules, PackBuilder& builder);

  void Import(const schema::ImportDef::File& entry, const v1::PackFile& file);

 private:
  struct Member {
    const schema::AttributeSetDef* set = nullptr;
    schema::AttributeDef* attribute = nullptr;
  };

  // Returns null if the attribute belongs to another set.
  schema::AttributeDef* Declare(const ImportedAttribute& row);
  void GiveToArchetype(const std::string& name, const ImportedAttribute& row);
  // Reports a `field` that is already set.
  void Fill(std::string& field, double value, std::string_view what, const ImportedAttribute& row);
  // Sets the name and the source location of `def`.
  void Label(auto& def, const std::string& name, const Location& where);

  std::deque<schema::PackDef>& rules_;
  PackBuilder& builder_;
  absl::flat_hash_map<std::string, schema::AttributeSetDef*> sets_;
  absl::flat_hash_map<std::string, Member> attributes_;
  absl::flat_hash_map<std::string, schema::ArchetypeDef*> archetypes_;
  absl::flat_hash_map<std::pair<std::string, std::string>, schema::NamedFormula*> starting_values_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_IMPORT_ATTRIBUTES_H_
