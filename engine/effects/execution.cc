#include "engine/effects/execution.h"

#include "engine/attributes/aggregator.h"
#include "engine/attributes/write_pipeline.h"
#include "engine/effects/spec.h"

namespace arbiter::engine {

MaybeRefusal ExecuteEffect(Transaction& txn, Entity& target, const ActiveEffect& effect) {
  const Effect& def = txn.pack.effects[effect.effect];
  const OrRefusal<Magnitudes> magnitudes = ComputeMagnitudes(txn, target, effect);
  if (!magnitudes.ok()) return magnitudes.refusal();

  const Transaction::Savepoint savepoint = txn.Mark();
  for (size_t i = 0; i < def.modifiers.size(); ++i) {
    const Modifier& modifier = def.modifiers[i];
    if (target.attributes().Find(modifier.attribute) == nullptr) continue;
    const double magnitude = Stacked(modifier.op, (*magnitudes)[i], effect.stacks);
    if (MaybeRefusal refusal = WriteAttribute(
            txn, target,
            {modifier.attribute, modifier.op, magnitude, effect.source, effect.level})) {
      txn.RollBack(savepoint);
      return refusal;
    }
  }
  txn.RunHook(def.on_execute, FrameOf(effect, target), txn.pack.Name(effect.effect));
  FireCues(txn, target, effect, CuePhase::kExecuted);
  return std::nullopt;
}

void Tick(Transaction& txn, Entity& target, Handle handle) {
  const ActiveEffect* row = target.effects().Find(handle);
  if (row == nullptr || row->inhibited || txn.muted) return;
  const ActiveEffect effect = *row;
  if (const MaybeRefusal refusal = ExecuteEffect(txn, target, effect)) {
    txn.Report(target, txn.pack.Name(effect.effect), *refusal);
  }
}

void FireCues(Transaction& txn, const Entity& target, const ActiveEffect& effect, CuePhase phase) {
  for (const TagId cue : txn.pack.effects[effect.effect].cues) {
    txn.Emit(&target, CueFired{cue, phase, txn.state.Find(effect.source)});
  }
}

}  // namespace arbiter::engine
