#include "engine/rules/abilities/queue.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/rules/abilities/activation.h"

namespace arbiter::engine {

MaybeRefusal ActivateOrQueue(Transaction& txn, Entity& owner, const Activation& activation) {
  MaybeRefusal refusal = Activate(txn, owner, activation);
  const Ability& def = txn.pack.abilities[activation.ability];
  if (!refusal || refusal->reason != Reason::kCooldown || refusal->ready_at == Time(0) ||
      def.queue == Time(0) || refusal->ready_at - txn.state.now() > def.queue) {
    return refusal;
  }
  DropQueued(txn, owner, {});
  const Handle handle = txn.state.NewHandle();
  Run run{.key = handle,
          .pack = &txn.pack,
          .ability = activation.ability,
          .grant = activation.grant,
          .aim = activation.aim,
          .values = activation.values,
          .variables = std::vector<Value>(def.program.variables.size()),
          .request = txn.request,
          .awaited = Completion{}};
  absl::c_copy(activation.parameters, run.variables.begin());
  // This timer is scheduled last, so it fires after the cooldown and any cast that ends with it.
  txn.state.Put(owner, QueuedRun{handle, std::move(run), txn.state.NewTimer(refusal->ready_at),
                                 activation.by_player || activation.by_input});
  if (txn.trace != nullptr)
    txn.trace->Add(Trace::Kind::kNote,
                   absl::StrCat("queued until ", Shown(ToSeconds(refusal->ready_at)), "s"));
  return std::nullopt;
}

void TryQueued(Transaction& txn, Entity& owner, bool at_deadline) {
  if (owner.queued().empty()) return;
  const QueuedRun queued = *owner.queued().begin();
  const Run& run = queued.run;
  const Activation activation{.ability = run.ability,
                              .grant = run.grant,
                              .aim = run.aim,
                              .values = run.values,
                              .awaited = true,
                              .by_input = queued.by_input,
                              .parameters = run.variables};
  MaybeRefusal refusal;
  const auto has_left = [&](EntityId id) {
    return id != EntityId::kNone && txn.state.FindPresent(id) == nullptr;
  };
  if (absl::c_any_of(run.aim.targets, has_left) ||
      absl::c_any_of(run.aim.hits, [&](const SharedHit& hit) { return has_left(hit->entity); }))
    refusal = Refusal{.reason = Reason::kMissingEntity, .message = "a target has left the world"};
  if (!at_deadline && (refusal || !Prepare(txn, owner, activation).ok())) return;

  DropQueued(txn, owner, {}, {});
  const RequestId cause = std::exchange(txn.request, run.request);
  if (!refusal) refusal = Activate(txn, owner, activation);
  txn.Report(owner, txn.pack.Name(run.ability), refusal);
  txn.request = cause;
  if (refusal)
    txn.endings.emplace_back(run.request, Completion{Ending::kFailed, std::move(refusal)});
}

void DropQueued(Transaction& txn, Entity& owner, const AbilityQuery& query,
                const Completion& completion) {
  if (owner.queued().empty() || !txn.pack.Matches(owner.queued().begin()->run.ability, query))
    return;
  const Run& run = owner.queued().begin()->run;
  txn.endings.emplace_back(run.request, *run.awaited);
  txn.endings.emplace_back(run.request, completion);
  txn.state.Erase<QueuedRun>(owner, run.key);
}

}  // namespace arbiter::engine
