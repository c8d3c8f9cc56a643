#include "engine/rules/effects/execution.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "engine/model/aggregator.h"
#include "engine/rules/attributes/write_pipeline.h"
#include "engine/rules/effects/cues.h"
#include "engine/rules/steps/interpreter.h"

namespace arbiter::engine {

MaybeRefusal ExecuteEffect(Transaction& txn, Entity& target, const ActiveEffect& effect,
                           const Writes* given, double fraction) {
  const Effect& def = txn.pack.effects[effect.effect];
  const std::string& name = txn.pack.Name(effect.effect);
  OrRefusal<std::vector<Value>> variables = ComputeVariables(txn, target, effect, fraction);
  if (!variables.ok()) return variables.refusal();
  Frame frame = FrameOf(effect, target).With(absl::MakeSpan(*variables));
  frame.fraction = fraction;
  const OrRefusal<Writes> writes =
      given != nullptr ? *given : ComputeWrites(txn, target, effect, frame.variables, fraction);
  if (!writes.ok()) return writes.refusal();

  const Transaction::Savepoint savepoint = txn.Mark();
  for (const AttributeWrite& write : *writes) {
    if (target.attributes().Find(write.attribute) == nullptr) continue;
    const Trace::Scope traced(txn.trace, Trace::Kind::kModifier, def.place, [&] {
      return absl::StrCat("modifier of ", txn.pack.Name(write.attribute), ": ", NameOf(write.op),
                          " ", Shown(write.magnitude));
    });
    if (MaybeRefusal refusal = WriteAttribute(txn, target, write)) {
      txn.RollBack(savepoint);
      return refusal;
    }
  }
  RunSteps(txn, def.on_execute, 0, frame, name);
  for (const CueFormulas& cue : def.cues) FireCue(txn, target, cue, frame, name);
  return std::nullopt;
}

void Tick(Transaction& txn, Entity& target, Handle handle, double fraction) {
  const ActiveEffect* row = target.effects().Find(handle);
  if (row == nullptr || row->inhibited || txn.muted) return;
  const ActiveEffect effect = *row;
  const std::string& name = txn.pack.Name(effect.effect);
  const Trace::Scope traced(txn.trace, Trace::Kind::kRule, txn.pack.effects[effect.effect].place,
                            [&] { return absl::StrCat(name, " ticks on ", target.name()); });
  txn.Report(target, name, ExecuteEffect(txn, target, effect, nullptr, fraction));
}

}  // namespace arbiter::engine
