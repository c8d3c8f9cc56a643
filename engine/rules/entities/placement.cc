#include "engine/rules/entities/placement.h"

#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/model/derived_state.h"
#include "engine/rules/effects/timers.h"
#include "engine/rules/inventory/containers.h"

namespace arbiter::engine {
namespace {

void SignalAvatar(Transaction& txn, Entity& entity) {
  const auto is_same = [&](const Signal& signal) {
    return signal.entity == &entity && std::holds_alternative<Signal::Avatar>(signal.what);
  };
  if (absl::c_none_of(txn.pending.signals, is_same))
    txn.pending.signals.push_back({&entity, Signal::Avatar{Handle{txn.state.counters().serial}}});
}

void Relocate(Transaction& txn, Entity& body, const Settings& settings) {
  const Placement before = body.placement();
  const bool moves = settings.position && settings.position != before.position;
  const bool turns = settings.facing && settings.facing != before.facing;
  if (!moves && !turns) return;
  txn.state.EditPlacement(body, [&](Placement& placement) {
    if (moves) placement.position = settings.position;
    if (turns) placement.facing = settings.facing;
  });
  if (moves) txn.Emit(&body, Moved{*settings.position});
  if (turns) txn.Emit(&body, Turned{*settings.facing});
  if (moves && !before.position) SignalAvatar(txn, body);
  txn.Touched(body, kPlacementAspect);
  txn.Touched(PossessorOrSelf(txn.state, body), kPlacementAspect);
}

std::shared_ptr<const Shape> UnlessPoint(const Shape& shape) {
  return shape == Shape{} ? nullptr : std::make_shared<const Shape>(shape);
}

void Reshape(Transaction& txn, Entity& body, const Shape& shape) {
  if (shape == ShapeOf(txn.state, body)) return;
  ChangeTies(txn, body, [&](Placement& placement) { placement.shape = UnlessPoint(shape); });
  txn.Touched(PossessorOrSelf(txn.state, body), kPlacementAspect);
}

// A spec that a command gave with no source comes from the entity that has it.
Value WithSource(const Value& value, EntityId source) {
  if (const auto* entries = std::get_if<Collection>(&value);
      entries != nullptr && !(*entries)->values.empty() &&
      std::holds_alternative<SharedSpec>((*entries)->values[0])) {
    Entries specs = **entries;
    for (Value& each : specs.values) each = WithSource(each, source);
    return Collection(std::move(specs));
  }
  const auto* given = std::get_if<SharedSpec>(&value);
  if (given == nullptr || (*given)->source != EntityId::kNone) return value;
  Spec spec = **given;
  spec.source = source;
  return std::make_shared<const Spec>(std::move(spec));
}

void SetTies(Transaction& txn, const Settings& settings, Placement& placement) {
  if (settings.owner.value_or(placement.owner) != placement.owner) {
    placement.owner = *settings.owner;
    placement.player = txn.state.Find(placement.owner)->placement().player;
  }
  placement.player = settings.player.value_or(placement.player);
  placement.visible_to = settings.visible_to.value_or(placement.visible_to);
  placement.replication = settings.replication.value_or(placement.replication);
  placement.team = settings.team.value_or(placement.team);
  if (settings.lifespan)
    placement.lifespan = txn.state.NewTimer(txn.state.now() + *settings.lifespan);
}

// Transfers everything that the entity owns, at any depth, from the player `from` to the entity's
// player. There is no index by owner, since this is rare.
void TransferOwned(Transaction& txn, const Entity& entity, const std::string& from) {
  const std::string& to = entity.placement().player;
  if (to == from || !entity.referred_to()) return;
  absl::flat_hash_map<EntityId, EntityList> owned;
  for (const EntityId id : txn.view.Everyone()) {
    const Placement& placement = txn.state.Find(id)->placement();
    if (placement.player == from) owned[placement.owner].push_back(id);
  }
  EntityList heirs = {entity.id()};
  for (size_t i = 0; i < heirs.size(); ++i) {
    for (const EntityId id : owned[heirs[i]]) {
      ChangeTies(txn, *txn.state.Find(id), [&](Placement& placement) { placement.player = to; });
      heirs.push_back(id);
    }
  }
}

void Retie(Transaction& txn, Entity& entity, const Settings& settings) {
  const Placement before = entity.placement();
  Placement after = before;
  SetTies(txn, settings, after);
  const auto ties = [](const Placement& of) {
    return std::tie(of.owner, of.team, of.lifespan, of.player, of.visible_to, of.replication);
  };
  if (ties(after) == ties(before)) return;
  ChangeTies(txn, entity, [&](Placement& placement) { placement = after; });
  TransferOwned(txn, entity, before.player);
}

}  // namespace

Settings ReadSettings(const WorldState& state, Reader& read, const SettingFormulas& formulas) {
  Settings settings{read.Get<Position>(formulas.position), read.Get<Position>(formulas.facing),
                    read.Get<EntityId>(formulas.owner), read.GetCount(formulas.team),
                    read.GetTime(formulas.lifespan, "lifespan", kShortestDuration)};
  settings.visible_to = formulas.visible_to;
  settings.replication = formulas.replication;
  settings.shape = read.Get<Shape>(formulas.shape);
  if (settings.facing) settings.facing = Unit(*settings.facing);
  if (settings.facing == Position{})
    read.Refuse({.reason = Reason::kNotFinite, .message = "the facing has no length"});
  for (const auto& [property, formula] : formulas.properties) {
    Value value = WithoutAbsent(state, read.Or(formula, Value()));
    if (const std::string why = state.pack().catalog.property_types[property].Objection(value);
        !why.empty())
      read.Refuse({.reason = Reason::kLimitReached,
                   .message = absl::StrCat(state.pack().Name(property), " ", why)});
    settings.properties.push_back({property, std::move(value)});
  }
  return settings;
}

void Modify(Transaction& txn, Entity& entity, const Settings& settings) {
  Relocate(txn, BodyOf(txn.state, entity), settings);
  if (settings.shape) Reshape(txn, BodyOf(txn.state, entity), *settings.shape);

  const Placement& before = entity.placement();
  const bool changes_hands = settings.owner.value_or(before.owner) != before.owner;
  if (Entity& possessor = PossessorOrSelf(txn.state, entity);
      changes_hands && &possessor != &entity)
    Unpossess(txn, possessor);
  Retie(txn, entity, settings);
  if (!settings.player.value_or("").empty())
    txn.Report(entity, "player_containers", AddContainers(txn, entity, txn.pack.player_containers));

  for (const auto& [key, value] : settings.properties) {
    const Property property{key, WithSource(value, entity.id())};
    const Property* old = entity.properties().Find(property.key);
    if (old != nullptr && old->value == property.value) continue;
    txn.state.Put(entity, property);
    txn.Emit(&entity, PropertyChanged{property});
    txn.Touched(entity, kPropertiesAspect);
  }

  if (settings.offline.value_or(entity.placement().offline) == entity.placement().offline) return;
  ChangeTies(txn, entity, [&](Placement& placement) { placement.offline = *settings.offline; });
  FollowOffline(txn, entity);
}

void Initialize(Transaction& txn, Entity& entity, const Settings& settings) {
  txn.state.EditPlacement(entity, [&](Placement& placement) {
    if (settings.position) placement.position = settings.position;
    if (settings.facing) placement.facing = settings.facing;
    if (settings.shape) placement.shape = UnlessPoint(*settings.shape);
    SetTies(txn, settings, placement);
  });
  for (const auto& [key, value] : settings.properties)
    txn.state.Put(entity, Property{key, WithSource(value, entity.id())});
}

MaybeRefusal Possess(Transaction& txn, Entity& entity, Entity& body) {
  const bool entity_is_body = &entity == &body || &PossessorOrSelf(txn.state, entity) != &entity;
  if (entity_is_body || body.placement().avatar != EntityId::kNone) {
    return Refusal{.reason = Reason::kInvalidTarget,
                   .message = absl::StrCat(Quoted((entity_is_body ? entity : body).name()),
                                           " cannot both have a body and be one")};
  }
  if (entity.placement().avatar == body.id()) return std::nullopt;
  Unpossess(txn, PossessorOrSelf(txn.state, body));
  if (Entity* left = txn.state.Find(entity.placement().avatar)) Retie(txn, *left, {.player = ""});
  Retie(txn, body, {.owner = entity.id(), .player = entity.placement().player});
  ChangeTies(txn, entity, [&](Placement& placement) { placement.avatar = body.id(); });
  SignalAvatar(txn, entity);
  return std::nullopt;
}

void Unpossess(Transaction& txn, Entity& entity) {
  Entity* body = txn.state.Find(entity.placement().avatar);
  if (body == nullptr) return;
  LoseBody(txn, entity);
  Retie(txn, *body, {.player = ""});
}

void LoseBody(Transaction& txn, Entity& entity) {
  ChangeTies(txn, entity, [](Placement& placement) { placement.avatar = EntityId::kNone; });
  SignalAvatar(txn, entity);
}

void ChangeTies(Transaction& txn, Entity& entity, absl::FunctionRef<void(Placement&)> change) {
  txn.state.EditPlacement(entity, change);
  txn.Emit(&entity, TiesChanged{entity.placement()});
  txn.Touched(entity, kPlacementAspect);
}

}  // namespace arbiter::engine
