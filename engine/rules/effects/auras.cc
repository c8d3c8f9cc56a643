#include "engine/rules/effects/auras.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/model/derived_state.h"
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

// The shape of an aura that has no radius.
OrRefusal<Shape> AreaOf(const Transaction& txn, const Entity& carrier, const ActiveEffect& effect) {
  const Frame frame = FrameOf(effect, carrier).Live();
  Reader read(txn.evaluate, frame);
  return read.Result(read.Or(AuraOf(txn, effect)->shape, ShapeOf(txn.state, carrier)));
}

bool Reaches(const Transaction& txn, const Entity& carrier, const ActiveEffect& effect,
             const Entity& member) {
  const Placement& from = BodyOf(txn.state, carrier).placement();
  const Placement& to = BodyOf(txn.state, member).placement();
  if (!from.position || !to.position || effect.aura_radius < 0) return false;
  const bool has_radius = AuraOf(txn, effect)->radius != nullptr;
  if (has_radius && to.shape == nullptr)
    return Distance(*from.position, *to.position) <= effect.aura_radius;
  const OrRefusal<Shape> area =
      has_radius ? Shape{.length = effect.aura_radius} : AreaOf(txn, carrier, effect);
  return area.ok() &&
         Overlap({*area, *from.position, from.facing.value_or(kForward)},
                 {ShapeOf(txn.state, member), *to.position, to.facing.value_or(kForward)});
}

bool IsInside(const Transaction& txn, const Entity& carrier, const ActiveEffect& effect,
              const Entity& member) {
  const Aura& aura = *AuraOf(txn, effect);
  if (effect.inhibited || (&member == &carrier && !aura.include_self)) return false;
  if (&member != &carrier && !Reaches(txn, carrier, effect, member)) return false;
  // A possessed body is never a member. Its possessor is the member instead.
  if (&PossessorOrSelf(txn.state, member) != &member) return false;
  if (!aura.test) return true;
  const Frame frame = FrameOf(effect, carrier).With(member.id()).Live();
  Reader read(txn.evaluate, frame);
  return read.Or(aura.test, true) && !read.refusal();
}

// Null if the member lacks the aura's effect.
const ActiveEffect* FindGiven(const Transaction& txn, const RowRef& aura,
                              const ActiveEffect& effect, const Entity& member) {
  const EffectId given = AuraOf(txn, effect)->effect;
  const auto child = absl::c_find_if(member.effects(), [&](const ActiveEffect& each) {
    return each.effect == given && each.parent == aura;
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

// Half of a box that holds a sphere. It is a little wide, so that rounding in its edges cannot
// decide who is inside.
Position HalfBox(const Position& centre, double radius) {
  const double half =
      std::clamp(radius, 0.0, 4 * kLargestCoordinate) * 1.001 + Length(centre) * 1e-12;
  return {half, half, half};
}

// Adds the auras that the entity has an effect from.
void AddAurasOn(const WorldState& state, const Entity& entity, std::vector<RowRef>& auras) {
  for (const ActiveEffect& effect : entity.effects()) {
    if (effect.parent != RowRef{} && state.auras().contains(effect.parent))
      auras.push_back(effect.parent);
  }
}

// The auras that the entity may be in or has an effect from, in order. None if the budget runs out.
std::vector<RowRef> AurasAround(Transaction& txn, const Entity& entity) {
  // A few that are much wider than the rest are taken wherever they are, so that those which cover
  // a zone do not widen the search. In a world of no more than these few, there is no search.
  constexpr size_t kFew = 8;
  const WorldState& state = txn.state;
  std::vector<RowRef> auras;
  auto narrower = state.auras_by_radius().rbegin();
  const bool takes_all = state.auras().size() <= kFew;
  const double usual = takes_all ? 0 : std::max(std::next(narrower, kFew)->first, 0.0);
  for (; narrower != state.auras_by_radius().rend() && (takes_all || narrower->first > 2 * usual);
       ++narrower)
    auras.push_back(narrower->second);

  int64_t searched = 0;
  const auto add_carried_by = [&](EntityId carrier) {
    for (auto at = state.auras().lower_bound({carrier, Handle{}});
         at != state.auras().end() && at->entity == carrier; ++at)
      auras.push_back(*at);
  };
  if (narrower != state.auras_by_radius().rend()) {
    add_carried_by(entity.id());
    AddAurasOn(state, entity, auras);
    if (const std::optional<Position> centre = txn.view.PositionOf(entity.id())) {
      const Shape own = ShapeOf(state, entity);
      Position half = HalfBox(*centre, narrower->first + own.reach());
      if (txn.pack.has_shaped_auras || own != Shape{}) half.z = 4 * kLargestCoordinate;
      const auto add_near = [&](EntityId body, const Position& at) {
        ++searched;
        if (Distance(*centre, {at.x, at.y, centre->z}) > half.x) return;
        add_carried_by(body);
        if (const EntityId possessor = txn.view.PossessorOrSelf(body); possessor != body)
          add_carried_by(possessor);
      };
      // Where there are more entities in reach than auras in the world, it is quicker to take them
      // all.
      if (!state.space().ForFewInBox(*centre - half, *centre + half, state.auras().size(),
                                     add_near))
        auras.assign(state.auras().begin(), state.auras().end());
    }
  }
  std::ranges::sort(auras);
  auras.erase(std::ranges::unique(auras).begin(), auras.end());
  if (!txn.budget.Spend((searched + std::ssize(auras) * (1 + entity.ScanCost())) / 8))
    auras.clear();
  return auras;
}

void UpdateCarried(Transaction& txn, Entity& carrier, Handle handle) {
  const ActiveEffect* effect = carrier.effects().Find(handle);
  if (effect == nullptr) return;
  const MaybeFormula& formula = AuraOf(txn, *effect)->radius;
  const OrRefusal<Shape> area = formula ? Shape{} : AreaOf(txn, carrier, *effect);
  OrRefusal<double> radius = area.ok() ? OrRefusal(area->reach()) : area.refusal();
  if (formula) radius = txn.evaluate.Number(*formula, FrameOf(*effect, carrier).Live());
  txn.Report(carrier, txn.pack.Name(effect->effect), radius.failure());
  if (radius.ok() && *radius != effect->aura_radius)
    txn.state.Edit<ActiveEffect>(carrier, handle,
                                 [&](ActiveEffect& row) { row.aura_radius = *radius; });

  const RowRef ref{carrier.id(), handle};
  EntityList members = {carrier.id()};
  for (const RowRef& child : txn.state.Children(ref)) members.push_back(child.entity);
  if (const std::optional<Position> centre = txn.view.PositionOf(carrier.id())) {
    Shape around = area.ok() ? *area : Shape{};
    if (formula) around.length = std::max(carrier.effects().Find(handle)->aura_radius, 0.0);
    const double reach = HalfBox(*centre, around.reach()).x;
    txn.state.ForEachNear(*centre, around, [&](EntityId id, const Position& at) {
      const Entity& body = *txn.state.Find(id);
      if (body.placement().shape != nullptr || Distance(*centre, {at.x, at.y, centre->z}) <= reach)
        members.push_back(PossessorOrSelf(txn.state, body).id());
    });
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
  for (const RowRef& aura : AurasAround(txn, entity)) {
    const Entity& carrier = *txn.state.Find(aura.entity);
    const ActiveEffect* effect = carrier.effects().Find(aura.handle);
    if (effect != nullptr && IsInside(txn, carrier, *effect, entity) &&
        FindGiven(txn, aura, *effect, entity) == nullptr)
      restoration.Try(entity, SpecOf(txn, aura, *effect));
  }
}

void UpdateAuras(Transaction& txn, Entity& entity) {
  for (const Handle handle : AurasOn(txn, entity)) UpdateCarried(txn, entity, handle);
  for (const RowRef& aura : AurasAround(txn, entity)) {
    if (aura.entity != entity.id()) UpdateMember(txn, aura, entity);
  }
}

}  // namespace arbiter::engine
