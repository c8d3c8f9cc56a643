// The arithmetic of modifiers.
//
// Invariant: a current value is always rebuilt from the base and the modifiers that are there.
// Nothing is undone by subtracting, so no number of buffs coming and going can make a value drift.

#ifndef ARBITER_ENGINE_MODEL_AGGREGATOR_H_
#define ARBITER_ENGINE_MODEL_AGGREGATOR_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "engine/model/pack.h"
#include "engine/values/trace.h"

namespace arbiter::engine {

// The operation's name, as written in a pack.
std::string_view NameOf(ModifierOp op);

// The combined magnitude of `stacks` stacks, equal to that many separate lasting modifiers.
double Stacked(ModifierOp op, double magnitude, uint32_t stacks);

// A base after an instant modifier. Dividing by 0 leaves it alone.
double Executed(ModifierOp op, double base, double magnitude);

// How much an instant modifier changes a base by. For an addition, that is exactly its magnitude.
double ChangeBy(ModifierOp op, double base, double magnitude);

// One lasting modifier of an attribute, with its stacks counted in.
struct Contribution {
  ModifierOp op{};
  double magnitude = 0;
  uint32_t channel = 0;
  uint32_t group = 0;
  // The active effect and the modifier that this contribution comes from.
  Handle effect = Handle::kNone;
  const Modifier* modifier = nullptr;
};
using Contributions = absl::InlinedVector<Contribution, 4>;

// Keeps the strongest contribution of each group, then the strongest penalty and bonus if the
// attribute asks for that. Contributions compete only within one operation and channel. They are
// ordered oldest first, and the oldest wins a tie.
void Qualify(const Attribute& attribute, Contributions& contributions);

// Combines the lasting modifiers of one attribute. In each channel, in ascending order:
//
//   value = (value + add) * multiply / divide * compound + add_final
class Aggregator {
 public:
  // Add modifiers oldest first, since the oldest override wins.
  void Add(ModifierOp op, double magnitude, uint32_t channel);

  // Records each channel's arithmetic in `trace`, if it is set.
  double Current(double base, Trace* trace = nullptr) const;

 private:
  struct Channel {
    uint32_t number = 0;
    double add = 0;
    double multiply = 1;
    double divide = 1;
    double compound = 1;
    double add_final = 0;
    std::optional<double> replacement;
  };

  absl::InlinedVector<Channel, 1> channels_;  // In order of number.
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_MODEL_AGGREGATOR_H_
