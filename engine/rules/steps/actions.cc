#include "engine/rules/steps/actions.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "engine/rules/effects/reactions.h"

namespace arbiter::engine {

namespace {

void Retarget(const StepState& state, EntityId from, EntityId to) {
  absl::c_replace(state.run->aim.targets, from, to);
  if (state.frame->target == from) state.frame->target = to;
}

// An entity's reactions are consulted once per run, so it gets all of the ability or none.
EntityId VerdictOf(const StepContext& context, const Entity& entity) {
  Transaction& txn = context.txn;
  const Run* run = context.self.runs().Find(context.run);
  if (run == nullptr || &entity == &context.self) return entity.id();
  const auto known =
      std::ranges::find(run->verdicts, entity.id(), &std::pair<EntityId, EntityId>::first);
  if (known != run->verdicts.end()) return known->second;

  const EventPayload event{
      .source = context.self.id(), .target = entity.id(), .values = run->values};
  SharedCast cast;
  if (run->terms() != nullptr)
    cast = std::make_shared<const Cast>(CastOf(context.frame, txn.pack.catalog));
  EntityId redirected = EntityId::kNone;
  const ReactionEvent occasion{.kind = Reaction::Kind::kAbility,
                               .event = event,
                               .context = *context.frame.context,
                               .ability = run->ability,
                               .cast = cast == nullptr ? nullptr : &cast,
                               .redirected = &redirected};
  const Reactors reactors = FindReactors(txn, occasion);
  const std::optional<EffectId> vetoer = RunReactors(txn, reactors, occasion);
  if (vetoer)
    context.Check(
        entity, context.rule,
        Refusal{.reason = Reason::kBlocked,
                .message = absl::StrCat(context.rule, " is vetoed by ", txn.pack.Name(*vetoer))});
  // A reaction can end the run.
  if (context.self.runs().Find(context.run) == nullptr) return EntityId::kNone;
  EntityId verdict = vetoer ? EntityId::kNone : entity.id();
  if (!vetoer && redirected != EntityId::kNone)
    Retarget(context.state, entity.id(), verdict = redirected);
  if (!reactors.empty())
    txn.state.Edit<Run>(context.self, context.run,
                        [&](Run& row) { row.verdicts.emplace_back(entity.id(), verdict); });
  return verdict;
}

void ActOnPresent(const StepContext& context, const EntityList& ids, bool charges,
                  absl::FunctionRef<void(Entity&)> act) {
  for (const EntityId id : ids) {
    if (charges && !context.txn.budget.Spend()) return;
    if (Entity* entity = context.txn.state.FindPresent(id)) {
      act(*entity);
    } else {
      context.Check(
          Refusal{.reason = Reason::kMissingEntity, .message = "a recipient has left the world"});
    }
  }
}

}  // namespace

// Redirections that go round in a circle end at the last entity that is new to it.
Entity* StepContext::RecipientFor(Entity& entity) const {
  if (run == Handle::kNone || !txn.pack.reaction_kinds.contains(Reaction::Kind::kAbility))
    return &entity;
  EntityList passed;
  Entity* at = &entity;
  while (at != nullptr && txn.budget.Spend(std::ssize(passed))) {
    passed.push_back(at->id());
    const EntityId next = VerdictOf(*this, *at);
    if (absl::c_linear_search(passed, next)) break;
    at = txn.state.FindPresent(next);
  }
  return at;
}

void StepContext::ForEach(Reader& read, const Recipients& recipients,
                          absl::FunctionRef<void(Entity&)> act) const {
  const bool is_again = state.again.has_value();
  const EntityList ids = is_again ? *std::exchange(state.again, std::nullopt)
                                  : read.Or(recipients, EntityList{self.id()});
  if (!Check(read.refusal())) return;
  if (txn.pack.redirects_abilities && state.run != nullptr && !is_again) {
    const EntityList targets = state.run->aim.targets;
    for (const EntityId id : ids) {
      if (Entity* entity = txn.state.FindPresent(id)) RecipientFor(*entity);
    }
    if (self.runs().Find(run) == nullptr) return;
    if (targets != state.run->aim.targets) {
      state.again = ids;
      return;
    }
  }
  ActOnPresent(*this, ids, recipients != nullptr, [&](Entity& entity) {
    if (Entity* recipient = RecipientFor(entity)) act(*recipient);
  });
}

void StepContext::ForEachPresent(Reader& read, const Recipients& recipients,
                                 absl::FunctionRef<void(Entity&)> act) const {
  const EntityList ids = read.Or(recipients, EntityList{self.id()});
  if (Check(read.refusal())) ActOnPresent(*this, ids, recipients != nullptr, act);
}

void StepContext::ForEachEffect(Reader& read, const MaybeFormula& effects,
                                absl::FunctionRef<void(Entity&, Handle)> act) const {
  const std::vector<RowRef> refs = ReadEffects(read, effects);
  if (!Check(read.refusal())) return;
  for (const auto& [id, handle] : refs) {
    Entity* holder = txn.state.FindPresent(id);
    if (holder != nullptr && txn.budget.Spend() && RecipientFor(*holder) == holder &&
        holder->effects().Find(handle) != nullptr)
      act(*holder, handle);
  }
}

std::vector<RowRef> ReadEffects(Reader& read, const MaybeFormula& formula) {
  std::vector<RowRef> effects;
  if (const std::optional<Collection> list = read.Get<Collection>(formula)) {
    for (const Value& each : (*list)->values) effects.push_back(std::get<RowRef>(each));
  }
  return effects;
}

Aim StepContext::ReadAim(Reader& read, const MaybeFormula& targets) const {
  Aim aim;
  absl::flat_hash_set<EntityId> seen;
  for (const EntityId id : read.Or(targets, EntityList{})) {
    if (txn.state.FindPresent(id) != nullptr && seen.insert(id).second) aim.targets.push_back(id);
  }
  absl::c_copy_if(frame.aim->hits, std::back_inserter(aim.hits),
                  [&](const SharedHit& hit) { return seen.contains(hit->entity); });
  txn.budget.Spend((std::ssize(aim.targets) + std::ssize(frame.aim->hits)) / 16);
  return aim;
}

Handle ReadHandle(Reader& read, const MaybeFormula& formula) {
  const double number = read.Or(formula, 0.0);
  return number >= 1 && number <= 0x1p53 && number == std::floor(number)
             ? Handle{static_cast<uint64_t>(number)}
             : Handle::kNone;
}

CallerValues ReadValues(Reader& read, const std::vector<ValueFormula>& formulas) {
  CallerValues values;
  for (const ValueFormula& value : formulas)
    values.push_back({value.name, read.Or(value.formula, 0.0)});
  return values;
}

namespace {

void Do(const StepContext& context, const LetStep& step) {
  for (const LetStep::Binding& binding : step.bindings) {
    Reader read = context.Read();
    Value value = read.Or(binding.formula, Value());
    if (context.Check(read.refusal()) || !step.adjusts)
      context.Bind(binding.slot, std::move(value));
  }
}

}  // namespace

void Perform(const StepContext& context, const VariableAction& action) {
  std::visit([&](const auto& step) { Do(context, step); }, action);
}

}  // namespace arbiter::engine
