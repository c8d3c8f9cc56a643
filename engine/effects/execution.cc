#include "engine/effects/execution.h"

#include "engine/attributes/write_pipeline.h"

namespace arbiter::engine {

MaybeRefusal ExecuteEffect(Transaction& txn, Entity& target, const ActiveEffect& effect,
                           const Writes* given) {
  const Effect& def = txn.pack.effects[effect.effect];
  const OrRefusal<Writes> writes = given != nullptr ? *given : ComputeWrites(txn, target, effect);
  if (!writes.ok()) return writes.refusal();

  const Transaction::Savepoint savepoint = txn.Mark();
  for (const AttributeWrite& write : *writes) {
    if (target.attributes().Find(write.attribute) == nullptr) continue;
    if (MaybeRefusal refusal = WriteAttribute(txn, target, write)) {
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
