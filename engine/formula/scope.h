// What a formula can name, which depends on where in a pack it is written.

#ifndef ARBITER_ENGINE_FORMULA_SCOPE_H_
#define ARBITER_ENGINE_FORMULA_SCOPE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/btree_set.h"
#include "engine/formula/catalog.h"
#include "engine/formula/formula.h"

namespace arbiter::engine {

// builtins.h has the names of each.
enum class Setting : uint8_t {
  kConstant,
  kEntity,      // An attribute's own formulas, an archetype, an ability set or an experience.
  kWriteHook,   // An attribute's `before_change` and `on_execute`.
  kChangeHook,  // An attribute's `on_change`.
  kEffect,
  kWriteReaction,  // An effect's `before` and `after`.
  kEventReaction,  // Its other reactions.
  kAbility,
  kQuery,  // A caller's, in which entities go by ID.
};

struct Variable {
  std::string name;
  std::optional<Type> type;  // None if its formula is faulty, which has been reported.
};

// What the formulas of one effect need from the moment of its application.
struct Captures {
  struct Snapshot {
    Formula formula;
    bool required;      // It is read on every path, so the application fails if it does.
    bool needs_target;  // It cannot be taken when a spec is made.
    // Its syntax, by which another version of the pack knows it for the same.
    std::string shape;
  };

  std::vector<Snapshot> snapshots;
  // The caller values that are read on every path.
  absl::btree_set<std::string> required_values;
};

struct Scope {
  const Catalog* catalog = nullptr;
  Setting setting = Setting::kConstant;
  // Names from `let`. A variable's slot is its index.
  const std::vector<Variable>* variables = nullptr;
  // The names of an effect's own variables.
  const std::vector<std::string>* own = nullptr;
  // Receives an effect's captures.
  Captures* captures = nullptr;
  // Whether the formula is only run on some paths, as under an `if` step.
  bool conditional = false;
  // Whether it is a time, whose numbers may have units. Elsewhere `5m` is likelier to mean metres.
  bool is_time = false;
  // Whether it is asked of each of several entities.
  bool has_it = false;
  // Whether it is asked of each of several active effects.
  bool has_each = false;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_SCOPE_H_
