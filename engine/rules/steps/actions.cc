#include "engine/rules/steps/actions.h"

#include <algorithm>
#include <cmath>
#include <iterator>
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

// An entity's reactions are consulted once per run, so it gets all of the ability or none.
bool Admits(const StepContext& context, const Entity& entity) {
  Transaction& txn = context.txn;
  const Run* run = context.self.runs().Find(context.run);
  if (run == nullptr || &entity == &context.self ||
      !txn.pack.reaction_kinds.contains(Reaction::Kind::kAbility))
    return true;
  const auto known =
      std::ranges::find(run->verdicts, entity.id(), &std::pair<EntityId, bool>::first);
  if (known != run->verdicts.end()) return known->second;

  const EventPayload event{
      .source = context.self.id(), .target = entity.id(), .values = run->values};
  const ReactionEvent occasion{.kind = Reaction::Kind::kAbility,
                               .event = event,
                               .context = *context.frame.context,
                               .ability = run->ability};
  const Reactors reactors = FindReactors(txn, occasion);
  const std::optional<EffectId> vetoer = RunReactors(txn, reactors, occasion);
  if (vetoer)
    txn.Report(
        entity, context.rule,
        Refusal{.reason = Reason::kBlocked,
                .message = absl::StrCat(context.rule, " is vetoed by ", txn.pack.Name(*vetoer))});
  // A reaction can end the run.
  if (context.self.runs().Find(context.run) == nullptr) return false;
  if (!reactors.empty()) {
    txn.state.Edit<Run>(context.self, context.run,
                        [&](Run& row) { row.verdicts.emplace_back(entity.id(), !vetoer); });
  }
  return !vetoer;
}

}  // namespace

void StepContext::ForEach(Reader& read, const Recipients& recipients,
                          absl::FunctionRef<void(Entity&)> act) const {
  ForEachPresent(read, recipients, [&](Entity& entity) {
    if (Admits(*this, entity)) act(entity);
  });
}

void StepContext::ForEachPresent(Reader& read, const Recipients& recipients,
                                 absl::FunctionRef<void(Entity&)> act) const {
  const EntityList ids = read.Or(recipients, EntityList{self.id()});
  if (!Check(read.refusal())) return;
  for (const EntityId id : ids) {
    if (recipients != nullptr && !txn.budget.Spend()) return;
    if (Entity* entity = txn.state.FindPresent(id)) {
      act(*entity);
    } else {
      Check(Refusal{.reason = Reason::kMissingEntity, .message = "a recipient has left the world"});
    }
  }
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
