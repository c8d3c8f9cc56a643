#include "engine/rules/effects/auras.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/rules/effects/active_effect.h"
#include "engine/rules/effects/application.h"

namespace arbiter::engine {
namespace {

const Aura* AuraOf(const Transaction& txn, const ActiveEffect& effect) {
  const std::optional<Aura>& aura = txn.pack.effects[effect.effect].aura;
  return aura ? &*aura : nullptr;
}

Handles AurasOn(const Transaction& txn, const Entity& entity) {
  return entity.effects().KeysWhere(
      [&](const ActiveEffect& effect) { return AuraOf(txn, effect) != nullptr; });
}

bool IsInside(const Transaction& txn, const Entity& carrier, const ActiveEffect& effect,
              const Entity& member) {
  const Aura& aura = *AuraOf(txn, effect);
  if (effect.inhibited || (&member == &carrier && !aura.include_self)) return false;
  const std::optional<Position> from = txn.view.PositionOf(carrier.id());
  const std::optional<Position> to = txn.view.PositionOf(member.id());
  if (&member != &carrier && (!from || !to || Distance(*from, *to) > effect.aura_radius))
    return false;
  // A possessed body is never a member. Its possessor is the member instead.
  if (txn.view.PossessorOrSelf(member.id()) != member.id()) return false;
  const Frame frame = FrameOf(effect, carrier).With(member.id()).Live();
  Reader read(txn.evaluate, frame);
  return read.Or(aura.test, true) && !read.refusal();
}

// Null if the member lacks the aura's effect.
const ActiveEffect* FindGiven(const Transaction& txn, const RowRef& aura,
                              const ActiveEffect& effect, const Entity& member) {
  const auto child = absl::c_find_if(member.effects(), [&](const ActiveEffect& each) {
    return each.parent == aura && each.effect == AuraOf(txn, effect)->effect;
  });
  return child == member.effects().end() ? nullptr : &*child;
}

Spec SpecOf(const Transaction& txn, const RowRef& aura, const ActiveEffect& effect) {
  return {.effect = AuraOf(txn, effect)->effect,
          .source = aura.entity,
          .level = effect.level,
          .values = effect.values,
          .context = effect.context,
          .parent = aura};
}

// An effect that cannot be applied is not reported, and is tried again at the next change.
void UpdateMember(Transaction& txn, const RowRef& ref, Entity& member) {
  const Entity& carrier = *txn.state.Find(ref.entity);
  const ActiveEffect* effect = carrier.effects().Find(ref.handle);
  if (effect == nullptr) return;
  const ActiveEffect* child = FindGiven(txn, ref, *effect, member);
  if (!IsInside(txn, carrier, *effect, member)) {
    if (child != nullptr) Linger(txn, {member.id(), child->key}, carrier, ActiveEffect(*effect));
  } else if (child == nullptr) {
    (void)ApplyEffect(txn, member, SpecOf(txn, ref, *effect));
  } else if (child->expiry) {
    Revise(txn, member, child->key, [](ActiveEffect& row) { row.expiry.reset(); });
  }
}

void UpdateCarried(Transaction& txn, Entity& carrier, Handle handle) {
  const ActiveEffect* effect = carrier.effects().Find(handle);
  if (effect == nullptr) return;
  const OrRefusal<double> radius =
      txn.evaluate.Number(*AuraOf(txn, *effect)->radius, FrameOf(*effect, carrier).Live());
  txn.Report(carrier, txn.pack.Name(effect->effect), radius.failure());
  if (radius.ok() && *radius != effect->aura_radius)
    txn.state.Edit<ActiveEffect>(carrier, handle,
                                 [&](ActiveEffect& row) { row.aura_radius = *radius; });

  const RowRef ref{carrier.id(), handle};
  EntityList members = {carrier.id()};
  for (const RowRef& child : txn.state.Children(ref)) members.push_back(child.entity);
  if (const std::optional<Position> centre = txn.view.PositionOf(carrier.id())) {
    // The box is a little wide, so that rounding in its edges cannot decide who is inside.
    const double half =
        std::clamp(carrier.effects().Find(handle)->aura_radius, 0.0, 4 * kLargestCoordinate) *
            1.001 +
        Length(*centre) * 1e-12;
    for (const WorldView::Found& found :
         txn.view.InBox(*centre - Position{half, half, half}, *centre + Position{half, half, half}))
      members.push_back(found.entity);
  }
  MakeSet(members);
  for (const EntityId id : members) {
    Entity& member = *txn.state.Find(id);
    if (txn.budget.Spend(1 + member.ScanCost())) UpdateMember(txn, ref, member);
  }
}

}  // namespace

bool MattersToAuras(const Transaction& txn, const Touch& touch) {
  if (txn.state.auras().empty()) return false;
  return (touch.aspects & (txn.pack.aura_reads | kPlacementAspect)) != 0 ||
         ((touch.aspects & kEffectsAspect) != 0 && !AurasOn(txn, *touch.entity).empty());
}

bool MattersToAuraEffects(const Transaction& txn, const Touch& touch) {
  return !txn.state.auras().empty() && (touch.aspects & txn.pack.aura_effect_reads) != 0;
}

void RestoreAuraEffects(Transaction& txn, Entity& entity, Restoration& restoration) {
  const std::vector<RowRef> auras(txn.state.auras().begin(), txn.state.auras().end());
  if (!txn.budget.Spend(std::ssize(auras) * (1 + entity.ScanCost()) / 8)) return;
  for (const RowRef& aura : auras) {
    const Entity& carrier = *txn.state.Find(aura.entity);
    const ActiveEffect* effect = carrier.effects().Find(aura.handle);
    if (effect != nullptr && IsInside(txn, carrier, *effect, entity) &&
        FindGiven(txn, aura, *effect, entity) == nullptr)
      restoration.Try(entity, SpecOf(txn, aura, *effect));
  }
}

void UpdateAuras(Transaction& txn, Entity& entity) {
  for (const Handle handle : AurasOn(txn, entity)) UpdateCarried(txn, entity, handle);
  const std::vector<RowRef> auras(txn.state.auras().begin(), txn.state.auras().end());
  if (!txn.budget.Spend(std::ssize(auras) * (1 + entity.ScanCost()) / 8)) return;
  for (const RowRef& aura : auras) {
    if (aura.entity != entity.id()) UpdateMember(txn, aura, entity);
  }
}

}  // namespace arbiter::engine
