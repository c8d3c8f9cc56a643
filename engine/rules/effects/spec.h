// Computes an effect's snapshots, magnitudes and writes from its spec.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_SPEC_H_
#define ARBITER_ENGINE_RULES_EFFECTS_SPEC_H_

#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "engine/rules/attributes/write.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

using Writes = absl::InlinedVector<AttributeWrite, 2>;

// The frame for an effect's formulas. It points into `effect`, so pass a copy that outlives any
// steps that use the frame.
Frame FrameOf(const ActiveEffect& effect, const Entity& target);

// Takes the spec's snapshots that need no target. A snapshot that fails is retried when the spec is
// applied.
void TakeEarlySnapshots(const Transaction& txn, Spec& spec);

// The effect's initial row, with no handle and no times.
ActiveEffect Instantiate(const Spec& spec);

// Checks the caller's values, and takes the snapshots that the effect lacks.
MaybeRefusal Capture(const Transaction& txn, const Entity& target, ActiveEffect& effect);

// Computes a modifier for one stack. Gives nullopt if the target lacks the attribute, or the
// modifier's condition is false.
OrRefusal<std::optional<double>> ComputeMagnitude(const Transaction& txn, const Entity& target,
                                                  const Modifier& modifier, const Frame& frame);
OrRefusal<Magnitudes> ComputeMagnitudes(Transaction& txn, const Entity& target, const Effect& def,
                                        const Frame& frame);

// The effect's `let`, as the variables of its `on_execute`.
OrRefusal<std::vector<Value>> ComputeVariables(const Transaction& txn, const Entity& target,
                                               const ActiveEffect& effect, double fraction = 1);

// The writes that the modifiers make when the effect executes, all computed before any is applied.
// They point into `effect`. `fraction` is the size of a partial tick.
OrRefusal<Writes> ComputeWrites(Transaction& txn, const Entity& target, const ActiveEffect& effect,
                                absl::Span<Value> variables, double fraction = 1);

// Binds names in the frame's variables, in order, until one fails.
MaybeRefusal BindAll(const Transaction& txn, const LetStep& let, const Frame& frame);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_SPEC_H_
