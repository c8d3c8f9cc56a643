// Compiled steps. A position in a program is one number, so a waiting ability is plain data.

#ifndef ARBITER_ENGINE_PACK_PROGRAM_H_
#define ARBITER_ENGINE_PACK_PROGRAM_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/formula/formula.h"
#include "engine/formula/scope.h"
#include "engine/values/ids.h"

namespace arbiter::engine {

// Steps are numbered in the order written, nested ones included. Stored runs rely on that.
using StepIndex = uint32_t;
inline constexpr StepIndex kNoStep = std::numeric_limits<StepIndex>::max();

// The entity or entities that a step acts on. Without a formula, the frame's `self`.
using Recipients = std::optional<Formula>;

struct ValueFormula {
  std::string name;
  Formula formula;
};

struct CommitStep {};

struct EndStep {};

struct WaitStep {
  Formula seconds;
};

struct ApplyStep {
  EffectId effect{};
  Recipients to;
  std::optional<Formula> level;
  std::vector<ValueFormula> values;  // In order of name.
};

// The active effects of one kind, or those whose `tags` or `grants_tags` match.
struct EffectQuery {
  std::optional<EffectId> effect;
  std::vector<TagId> tags;
};

struct RemoveStep {
  EffectQuery query;
  Recipients from;
  std::optional<Formula> stacks;
};

struct ChangeStep {
  AttributeId attribute{};
  Formula by;
  Recipients of;
};

struct SendStep {
  TagId event{};
  Recipients to;
  Formula amount;
  std::vector<ValueFormula> values;  // In order of name.
};

struct CueStep {
  TagId tag{};
  Recipients at;
};

struct LetStep {
  struct Binding {
    uint32_t slot;
    Formula formula;
  };

  std::vector<Binding> bindings;
};

struct IfStep {
  Formula test;
  StepIndex if_true = kNoStep;
  StepIndex if_false = kNoStep;
};

struct Step {
  using Action = std::variant<EndStep, CommitStep, WaitStep, ApplyStep, RemoveStep, ChangeStep,
                              SendStep, CueStep, LetStep, IfStep>;

  Action action;
  StepIndex next = kNoStep;
};

struct Program {
  std::vector<Step> steps;
  std::vector<Variable> variables;

  bool empty() const { return steps.empty(); }
  StepIndex first() const { return steps.empty() ? kNoStep : 0; }
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_PACK_PROGRAM_H_
