// The steps that create, change and remove entities.

#include <optional>
#include <string>
#include <string_view>

#include "common/names.h"
#include "engine/rules/entities/attribute_sets.h"
#include "engine/rules/entities/spawning.h"
#include "engine/rules/entities/tags_and_grants.h"
#include "engine/rules/steps/actions.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {

namespace {

void Do(const StepContext& context, const TagStep& step) {
  Reader read = context.Read();
  const uint32_t count = read.GetCount(step.count).value_or(1);
  const TagId tag = read.Which(step.which, step.tag);
  context.ForEach(read, step.of, [&](Entity& entity) {
    (step.add ? AddLooseTag : RemoveLooseTag)(context.txn, entity, tag, count);
    Propagate(context.txn);
  });
}

void Do(const StepContext& context, const AttributesStep& step) {
  Reader read = context.Read();
  context.ForEach(read, step.of, [&](Entity& entity) {
    if (step.add) {
      context.Check(entity, context.rule, AddLooseSet(context.txn, entity, step.set));
    } else {
      RemoveLooseSet(context.txn, entity, step.set);
    }
  });
}

void Do(const StepContext& context, const SpawnStep& step) {
  Reader read = context.Read();
  const std::optional<std::string> id = read.Get<std::string>(step.id);
  if (const absl::Status valid = id ? CheckId("id", *id) : absl::OkStatus(); !valid.ok())
    read.Refuse({.reason = Reason::kMissingValue, .message = std::string(valid.message())});
  SpawnParams params{id ? std::string_view(*id) : "", read.Which(step.which, step.archetype),
                     ReadSettings(context.txn.state, read, step.settings)};
  if (!params.settings.owner) params.settings.owner = context.self.id();
  const OrRefusal<EntityId> spawned = read.refusal() ? *read.refusal() : Spawn(context.txn, params);
  context.Bind(step.as, context.Check(spawned.failure()) ? Value(*spawned) : Value());
}

void Do(const StepContext& context, const ModifyStep& step) {
  Reader read = context.Read();
  const Settings settings = ReadSettings(context.txn.state, read, step.settings);
  context.ForEach(read, step.entity, [&](Entity& entity) {
    Modify(context.txn, entity, settings);
    Propagate(context.txn);
  });
}

void Do(const StepContext& context, const DestroyStep& step) {
  Reader read = context.Read();
  context.ForEach(read, step.entities, [&](Entity& entity) {
    context.txn.deferred.push_back({DeferredWork::Kind::kDestroy, &entity});
  });
}

void Do(const StepContext& context, const PossessStep& step) {
  Reader read = context.Read();
  const std::optional<EntityId> avatar = read.Get<EntityId>(step.avatar);
  Entity* body = avatar ? context.txn.state.FindPresent(*avatar) : nullptr;
  if (avatar && body == nullptr) read.Refuse(NotInTheWorld(context.txn.view.NameOf(*avatar)));
  context.ForEach(read, step.entity, [&](Entity& entity) {
    if (body == nullptr) {
      Unpossess(context.txn, entity);
    } else {
      context.Check(Possess(context.txn, entity, *body));
    }
    Propagate(context.txn);
  });
}

void Do(const StepContext& context, const ExperienceStep& step) {
  context.txn.deferred.push_back(
      {.kind = DeferredWork::Kind::kStartExperience, .experience = step.experience});
}

}  // namespace

void Perform(const StepContext& context, const EntityAction& action) {
  std::visit([&](const auto& step) { Do(context, step); }, action);
}

}  // namespace arbiter::engine
