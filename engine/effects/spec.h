// An effect on its way to a target, and the numbers that it works out to.

#ifndef ARBITER_ENGINE_EFFECTS_SPEC_H_
#define ARBITER_ENGINE_EFFECTS_SPEC_H_

#include <optional>

#include "absl/container/inlined_vector.h"
#include "engine/state/transaction.h"

namespace arbiter::engine {

using Writes = absl::InlinedVector<AttributeWrite, 2>;

// An effect with what its caller supplies.
struct Spec {
  EffectId effect{};
  EntityId source = EntityId::kNone;
  double level = 1;
  CallerValues values;
  std::optional<Time> duration;    // Replaces the effect's own.
  const Writes* writes = nullptr;  // Replace an instant effect's modifiers.
};

using Magnitudes = absl::InlinedVector<double, 2>;

// What an effect's formulas see. It refers to `effect`, so a copy must outlive any steps that use
// it.
Frame FrameOf(const ActiveEffect& effect, const Entity& target);

// Checks the caller's values and takes the snapshots, as they would be with so many stacks.
OrRefusal<ActiveEffect> Capture(Transaction& txn, const Entity& target, const Spec& spec,
                                uint32_t stacks);

// The value of each modifier, for one stack. One for an attribute that the target lacks is not
// computed.
OrRefusal<Magnitudes> ComputeMagnitudes(Transaction& txn, const Entity& target,
                                        const ActiveEffect& effect);

// What the modifiers write when the effect executes, all computed before any is written.
OrRefusal<Writes> ComputeWrites(Transaction& txn, const Entity& target, const ActiveEffect& effect);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_EFFECTS_SPEC_H_
