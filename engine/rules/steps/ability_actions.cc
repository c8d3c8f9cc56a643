// The steps that start, stop, grant and revoke abilities.

#include <memory>

#include "engine/rules/abilities/activation.h"
#include "engine/rules/abilities/grants.h"
#include "engine/rules/abilities/montages.h"
#include "engine/rules/abilities/run.h"
#include "engine/rules/abilities/triggers.h"
#include "engine/rules/entities/ability_sets.h"
#include "engine/rules/steps/actions.h"
#include "engine/rules/steps/runner.h"

namespace arbiter::engine {

namespace {

void Do(const StepContext& context, const SendStep& step) {
  Reader read = context.Read();
  EventPayload event{.tag = step.event,
                     .source = context.frame.source,
                     .amount = read.Or(step.amount, 0.0),
                     .values = ReadValues(read, step.values)};
  const Aim aim = context.ReadAim(read, step.targets);
  context.ForEach(read, step.to, [&](Entity& target) {
    event.target = target.id();
    if (!step.deferred) {
      SendEvent(context.txn, event, aim, *context.frame.context);
      return;
    }
    context.txn.deferred.push_back(
        {.kind = DeferredWork::Kind::kSend,
         .entity = &target,
         .message = std::make_shared<DeferredWork::Message>(event, aim, *context.frame.context)});
  });
}

void Do(const StepContext& context, const ActivateStep& step) {
  Reader read = context.Read();
  const Aim aim = context.ReadAim(read, step.targets);
  context.ForEach(read, step.of, [&](Entity& owner) {
    const auto attempt = [&](AbilityId ability) {
      return Activate(context.txn, owner, {.ability = ability, .aim = aim});
    };
    context.txn.Report(
        owner, step.query.ability ? context.txn.pack.Name(*step.query.ability) : context.rule,
        TryEach(context.txn, owner, step.query, attempt));
  });
}

void Do(const StepContext& context, const CancelStep& step) {
  Reader read = context.Read();
  context.ForEach(read, step.of,
                  [&](Entity& owner) { CancelRuns(context.txn, owner, step.query, context.run); });
}

void Do(const StepContext& context, const GrantStep& step) {
  Transaction& txn = context.txn;
  Reader read = context.Read();
  const Grant grant{.ability = step.ability,
                    .level = read.Or(step.level, 1.0),
                    .input = step.input,
                    .source_object = read.Or(step.source_object, EntityId::kNone)};
  Handle last = Handle::kNone;
  context.ForEach(read, step.to, [&](Entity& owner) {
    const OrRefusal<Handle> handle =
        step.set ? GrantSet(txn, owner, {.set = *step.set, .source_object = grant.source_object})
                 : GrantAbility(txn, owner, grant, step.once);
    txn.Report(owner, step.set ? txn.pack.Name(*step.set) : txn.pack.Name(step.ability),
               handle.failure());
    last = handle.ok() ? *handle : Handle::kNone;
  });
  context.Bind(step.as, ToValue(last));
}

void Do(const StepContext& context, const RevokeStep& step) {
  Reader read = context.Read();
  const Revocation revocation{step.ability, step.set, ReadHandle(read, step.handle),
                              read.Get<EntityId>(step.source_object)};
  context.ForEach(read, step.from, [&](Entity& owner) { Revoke(context.txn, owner, revocation); });
}

void Do(const StepContext& context, const SetLevelStep& step) {
  Reader read = context.Read();
  const LevelChange change{step.effect, step.ability, ReadHandle(read, step.handle),
                           read.Or(step.level, 1.0)};
  context.ForEach(read, step.of, [&](Entity& entity) { SetLevel(context.txn, entity, change); });
}

void Do(const StepContext& context, const StopMontageStep& step) {
  Reader read = context.Read();
  context.ForEach(read, step.of, [&](Entity& owner) {
    Resume(context.txn, InterruptMontages(context.txn, owner));
  });
}

}  // namespace

void Perform(const StepContext& context, const AbilityAction& action) {
  std::visit([&](const auto& step) { Do(context, step); }, action);
}

}  // namespace arbiter::engine
