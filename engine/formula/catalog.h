// The names of a pack that formulas can use.

#ifndef ARBITER_ENGINE_FORMULA_CATALOG_H_
#define ARBITER_ENGINE_FORMULA_CATALOG_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/formula/curve.h"
#include "engine/tags/tag_registry.h"
#include "engine/text/spelling.h"
#include "engine/values/ids.h"

namespace arbiter::engine {

// The exact, unique names of one kind of content.
template <typename Id>
class NameTable {
 public:
  explicit NameTable(std::string_view kind) : kind_(kind) {}

  // `name` must be new.
  Id Add(std::string_view name) { return ids_[name] = names_.Add(std::string(name)); }

  std::optional<Id> Find(std::string_view name) const {
    const auto entry = ids_.find(name);
    if (entry == ids_.end()) return std::nullopt;
    return entry->second;
  }
  // The message for a name that Find does not know.
  std::string Unknown(std::string_view name) const {
    return UnknownName(kind_, name, names_.all());
  }

  const std::string& Name(Id id) const { return names_[id]; }
  const std::vector<std::string>& names() const { return names_.all(); }
  std::string_view kind() const { return kind_; }
  size_t size() const { return names_.size(); }

 private:
  std::string_view kind_;
  IdVector<Id, std::string> names_;
  absl::flat_hash_map<std::string, Id> ids_;
};

struct Catalog {
  TagRegistry tags;
  NameTable<AttributeId> attributes{"attribute"};
  NameTable<EffectId> effects{"effect"};
  NameTable<AbilityId> abilities{"ability"};
  NameTable<CurveId> curves{"curve"};
  IdVector<CurveId, Curve> curve_values;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_CATALOG_H_
