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

enum class Setting : uint8_t {
  kConstant,       // Nothing.
  kAttribute,      // self
  kAttributeHook,  // self, source, amount
  kEffect,         // source, target, level, stacks, values, snapshot()
  kAbility,        // self, target, targets, level, event
  kQuery,          // Entities by ID.
};

struct Variable {
  std::string name;
  std::optional<Type> type;  // None if its formula is faulty, which has been reported.
};

// What the formulas of one effect need from the moment of its application.
struct Captures {
  struct Snapshot {
    Formula formula;
    bool required;  // It is read on every path, so the application fails if it does.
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
  // Receives an effect's captures.
  Captures* captures = nullptr;
  // Whether the formula is only run on some paths, as under an `if` step.
  bool conditional = false;
  // Whether it is a time, whose numbers may have units. Elsewhere `5m` is likelier to mean metres.
  bool is_time = false;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_SCOPE_H_
