#include "engine/world/spawning.h"

#include <string>
#include <utility>

#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "engine/abilities/activation.h"
#include "engine/attributes/current_value.h"
#include "engine/effects/application.h"
#include "engine/state/holdings.h"
#include "engine/text/names.h"

namespace arbiter::engine {
namespace {

// The archetype, if any, then the command's own additions.
using Recipes = absl::InlinedVector<const Archetype*, 2>;

Refusal About(const Pack& pack, AttributeId attribute, Refusal refusal) {
  refusal.message = absl::StrCat("cannot compute ", pack.Name(attribute), ": ", refusal.message);
  return refusal;
}

MaybeRefusal AddAttributes(Transaction& txn, Entity& entity, const Recipes& recipes) {
  absl::btree_map<AttributeId, const Formula*> bases;
  for (const Archetype* recipe : recipes) {
    for (const AttributeSetId set : recipe->attribute_sets) {
      for (const AttributeId attribute : txn.pack.attribute_sets[set]) {
        bases.try_emplace(attribute, &txn.pack.attributes[attribute].base);
      }
    }
    for (const AttributeFormula& base : recipe->attributes) bases[base.attribute] = &base.value;
  }
  // A base can read others, declared in any order. Each pass adds those that can be computed so
  // far.
  while (!bases.empty() && txn.budget.Spend(std::ssize(bases))) {
    MaybeRefusal stuck;
    const size_t added = absl::erase_if(bases, [&](const auto& entry) {
      const OrRefusal<double> base = txn.evaluate.Number(*entry.second, {.self = entity.id()});
      if (base.ok()) txn.state.Put(entity, AttributeValue{entry.first, *base, *base});
      if (!base.ok()) stuck = About(txn.pack, entry.first, base.refusal());
      return base.ok();
    });
    if (added == 0) return stuck;
  }
  return txn.budget.exceeded();
}

MaybeRefusal AddAbilities(Transaction& txn, Entity& entity, const Recipes& recipes) {
  for (const Archetype* recipe : recipes) {
    for (const AbilityGrant& grant : recipe->abilities) {
      const OrRefusal<double> level = txn.evaluate.Number(grant.level, {.self = entity.id()});
      if (!level.ok()) return level.refusal();
      GrantAbility(txn, entity, grant.ability, *level, Handle::kNone);
    }
  }
  txn.Settle();
  return std::nullopt;
}

MaybeRefusal Furnish(Transaction& txn, Entity& entity, const Recipes& recipes) {
  if (MaybeRefusal refusal = AddAttributes(txn, entity, recipes)) return refusal;
  txn.Emit(&entity, Spawned{entity.placement().position,
                            {entity.attributes().begin(), entity.attributes().end()}});
  const auto bounded = [&](const AttributeValue& value) {
    return txn.pack.attributes[value.key].min || txn.pack.attributes[value.key].max;
  };
  for (const AttributeId attribute : entity.attributes().KeysWhere(bounded)) {
    if (MaybeRefusal refusal = RefreshBounds(txn, entity, attribute))
      return About(txn.pack, attribute, *refusal);
  }
  for (const Archetype* recipe : recipes) {
    for (const TagId tag : recipe->tags) AddLooseTag(txn, entity, tag);
  }
  txn.Settle();

  if (MaybeRefusal refusal = AddAbilities(txn, entity, recipes)) return refusal;
  for (const Archetype* recipe : recipes) {
    for (const EffectId effect : recipe->effects) {
      if (const MaybeRefusal refusal = ApplyEffect(txn, entity, {effect, entity.id()})) {
        txn.Report(entity, txn.pack.Name(effect), *refusal);
      }
    }
  }

  txn.spawning = nullptr;
  for (const AttributeId attribute : entity.attributes().KeysWhere(bounded))
    CutBase(txn, entity, attribute);
  txn.Settle();
  return std::nullopt;
}

}  // namespace

MaybeRefusal Spawn(Transaction& txn, const SpawnCommand& command) {
  if (txn.state.FindPresent(command.entity) != nullptr) {
    return Refusal{.reason = Reason::kEntityExists,
                   .message = absl::StrCat(Quoted(command.entity), " is already in the world")};
  }
  Recipes recipes;
  if (command.archetype) recipes.push_back(&txn.pack.archetypes[*command.archetype]);
  recipes.push_back(&command.extras);

  Entity& entity = txn.state.Create(std::string(command.entity), command.archetype);
  txn.state.Place(entity, {.position = command.position});
  txn.spawning = &entity;
  MaybeRefusal refusal = Furnish(txn, entity, recipes);
  txn.spawning = nullptr;
  return refusal;
}

void Despawn(Transaction& txn, Entity& entity) {
  txn.state.Place(entity,
                  {.position = entity.placement().position, .departed_at = txn.state.now()});
  while (!entity.runs().empty())
    EndRun(txn, entity, entity.runs().begin()->key, {Ending::kCancelled});
  txn.Emit(&entity, Despawned{});
}

}  // namespace arbiter::engine
