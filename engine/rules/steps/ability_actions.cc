// The steps that start, stop, grant and revoke abilities.

#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/rules/abilities/activation.h"
#include "engine/rules/abilities/casts.h"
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
  EventPayload event{.tag = read.Which(step.which, step.event),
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

// Gives a cast of `ability` the step's parameters, by name.
MaybeRefusal SetParameters(const Pack& pack, AbilityId ability, const ActivateStep& step,
                           const ValueList& given, Cast& cast) {
  const std::vector<Parameter>& parameters = pack.abilities[ability].parameters;
  cast.parameters.resize(parameters.size());
  for (size_t i = 0; i < given.size(); ++i) {
    const std::string& name = step.parameters[i].name;
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    std::string why = "is not one that it has";
    if (parameter != parameters.end())
      why = HasType(given[i], parameter->type) ? parameter->Objection(pack, given[i])
                                               : "must be " + Describe(parameter->type);
    if (!why.empty())
      return Refusal{
          .reason = Reason::kMissingValue,
          .message = absl::StrCat("the parameter ", name, " of ", pack.Name(ability), " ", why)};
    cast.parameters[parameter - parameters.begin()] = given[i];
  }
  return std::nullopt;
}

void Do(const StepContext& context, const ActivateStep& step) {
  Transaction& txn = context.txn;
  Reader read = context.Read();
  const SharedCast repeated = read.Get<SharedCast>(step.cast).value_or(nullptr);
  Cast given = repeated == nullptr ? Cast{} : *repeated;
  CastTerms terms = repeated == nullptr ? CastTerms{} : repeated->terms();
  AbilityQuery query = step.query;
  query.ability = repeated == nullptr ? read.Which(step.which, query.ability) : terms.ability;
  terms.free = step.free;
  terms.without_grant = step.without_grant;
  terms.repeat = repeated != nullptr;
  terms.AddTags(step.tags);
  if (step.targets) given.aim = context.ReadAim(read, step.targets);
  if (step.level) given.level = read.Get<double>(step.level);
  for (const CallerValue& value : ReadValues(read, step.values))
    SetValue(given.values, value.name, value.value);
  ValueList parameters;
  for (const ValueFormula& parameter : step.parameters)
    parameters.push_back(read.Or(parameter.formula, Value()));
  const Time delay = read.GetTime(step.after, "delay", Time(0)).value_or(Time(0));

  context.ForEach(read, step.of, [&](Entity& owner) {
    const auto attempt = [&](AbilityId ability) {
      Cast cast = given;
      cast.caster = owner.id();
      terms.ability = ability;
      cast.context.cast = std::make_shared<const CastTerms>(terms);
      if (MaybeRefusal refusal = SetParameters(txn.pack, ability, step, parameters, cast))
        return refusal;
      return delay > Time(0) ? DelayCast(txn, owner, std::move(cast), delay)
                             : StartCast(txn, owner, cast);
    };
    context.Check(owner, query.ability ? txn.pack.Name(*query.ability) : context.rule,
                  TryEach(txn, owner, query, attempt));
  });
}

void Do(const StepContext& context, const CancelStep& step) {
  Reader read = context.Read();
  AbilityQuery query = step.query;
  query.ability = read.Which(step.which, query.ability);
  context.ForEach(read, step.of,
                  [&](Entity& owner) { CancelRuns(context.txn, owner, query, context.run); });
}

void Do(const StepContext& context, const GrantStep& step) {
  Transaction& txn = context.txn;
  Reader read = context.Read();
  const Grant grant{.ability = read.Which(step.which, step.ability),
                    .level = read.Or(step.level, 1.0),
                    .input = step.input,
                    .source_object = read.Or(step.source_object, EntityId::kNone)};
  Handle last = Handle::kNone;
  context.ForEach(read, step.to, [&](Entity& owner) {
    const OrRefusal<Handle> handle =
        step.set ? GrantSet(txn, owner, {.set = *step.set, .source_object = grant.source_object})
                 : GrantAbility(txn, owner, grant, step.once);
    context.Check(owner, step.set ? txn.pack.Name(*step.set) : txn.pack.Name(grant.ability),
                  handle.failure());
    last = handle.ok() ? *handle : Handle::kNone;
  });
  context.Bind(step.as, ToValue(last));
}

void Do(const StepContext& context, const RevokeStep& step) {
  Reader read = context.Read();
  const Revocation revocation{read.Which(step.which, step.ability), step.set,
                              ReadHandle(read, step.handle),
                              read.Get<EntityId>(step.source_object)};
  context.ForEach(read, step.from, [&](Entity& owner) { Revoke(context.txn, owner, revocation); });
}

void Do(const StepContext& context, const SetLevelStep& step) {
  Reader read = context.Read();
  const LevelChange change{read.Which(step.which_effect, step.effect),
                           read.Which(step.which_ability, step.ability),
                           ReadHandle(read, step.handle), read.Or(step.level, 1.0)};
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
