#include "engine/rules/entities/attribute_sets.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/btree_map.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "engine/rules/attributes/current_value.h"
#include "engine/rules/effects/influence.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

Refusal About(const Pack& pack, AttributeId attribute, Refusal refusal) {
  refusal.message = absl::StrCat("cannot compute ", pack.Name(attribute), ": ", refusal.message);
  return refusal;
}

OrRefusal<double> StartingBase(const Transaction& txn, const Entity& entity, AttributeId attribute,
                               const Formula& formula) {
  const Attribute& def = txn.pack.attributes[attribute];
  OrRefusal<double> base = txn.evaluate.Number(formula, {.self = entity.id()});
  if (!base.ok() || !def.whole || def.derived) return base;
  if (MaybeRefusal refusal = CheckWhole(txn.pack.Name(attribute), def.Rounded(*base)))
    return *std::move(refusal);
  return def.Rounded(*base);
}

bool IsGiven(const Pack& pack, const Entity& entity, AttributeSetId set) {
  return entity.loose_sets().Find(set) != nullptr ||
         absl::c_any_of(entity.set_grants(), [&](const SetGrant& grant) {
           return absl::c_linear_search(pack.ability_sets[grant.set].attribute_sets, set);
         });
}

}  // namespace

OrRefusal<std::vector<AttributeId>> CreateAttributes(
    Transaction& txn, Entity& entity, absl::Span<const AttributeSetId> sets,
    absl::Span<const AttributeFormula* const> bases) {
  absl::btree_map<AttributeId, const Formula*> lacking;
  for (const AttributeSetId set : sets) {
    for (const AttributeId attribute : txn.pack.attribute_sets[set]) {
      if (entity.attributes().Find(attribute) == nullptr)
        lacking[attribute] = &txn.pack.attributes[attribute].base;
    }
  }
  for (const AttributeFormula* base : bases) lacking[base->attribute] = &base->value;
  std::vector<AttributeId> created;
  for (const auto& [attribute, formula] : lacking) created.push_back(attribute);

  // A base can read others, declared in any order. Each pass adds those that can be computed so
  // far.
  while (!lacking.empty()) {
    if (!txn.budget.Spend(std::ssize(lacking))) return *txn.budget.exceeded();
    MaybeRefusal stuck;
    const size_t added = absl::erase_if(lacking, [&](const auto& entry) {
      const OrRefusal<double> base = StartingBase(txn, entity, entry.first, *entry.second);
      if (base.ok()) txn.state.Put(entity, AttributeValue{entry.first, *base, *base});
      if (!base.ok()) stuck = About(txn.pack, entry.first, base.refusal());
      return base.ok();
    });
    if (added == 0) return *std::move(stuck);
  }
  return created;
}

MaybeRefusal InitializeAttributes(Transaction& txn, Entity& entity,
                                  absl::Span<const AttributeId> attributes) {
  Aspects aspects = 0;
  for (const AttributeId attribute : attributes) aspects |= AspectOf(attribute);
  // Modifiers of these attributes did not apply while the entity lacked the attributes.
  const auto modifies_one = [&](const ActiveEffect& effect) {
    return (txn.pack.effects[effect.effect].modifies & aspects) != 0;
  };
  for (const Handle effect : entity.effects().KeysWhere(modifies_one))
    RefreshModifiers(txn, entity, effect);
  for (const AttributeId attribute : attributes) {
    if (MaybeRefusal refusal = RefreshFormulas(txn, entity, attribute))
      return About(txn.pack, attribute, *refusal);
  }
  txn.Touched(entity, aspects);
  return std::nullopt;
}

MaybeRefusal GainAttributes(Transaction& txn, Entity& entity, absl::Span<const AttributeSetId> sets,
                            absl::Span<const KeptAttribute> kept) {
  const OrRefusal<std::vector<AttributeId>> created = CreateAttributes(txn, entity, sets);
  if (!created.ok() || created->empty()) return created.failure();
  for (const auto& [attribute, base, max] : kept) {
    const Attribute& def = txn.pack.attributes[attribute];
    if (!absl::c_linear_search(*created, attribute) || def.meta || def.derived) continue;
    txn.state.Put(entity, AttributeValue{attribute, base, base});
    // The maximum's net change is measured from the maximum that was saved with the attribute.
    txn.state.Put(entity, BoundShift{attribute, {.key = attribute, .base = base, .max = max}});
  }
  for (const AttributeId attribute : *created) {
    const double base = entity.attributes().Find(attribute)->base;
    if (!txn.pack.attributes[attribute].meta)
      txn.Emit(&entity, AttributeChanged{attribute, base, base, base});
  }
  if (MaybeRefusal refusal = InitializeAttributes(txn, entity, *created)) return refusal;
  Propagate(txn);
  return std::nullopt;
}

void DropAttributes(Transaction& txn, Entity& entity, absl::Span<const AttributeSetId> sets) {
  for (const AttributeSetId set : sets) {
    if (IsGiven(txn.pack, entity, set)) continue;
    for (const AttributeId attribute : txn.pack.attribute_sets[set]) {
      if (entity.attributes().Find(attribute) == nullptr) continue;
      txn.state.Erase<AttributeValue>(entity, attribute);
      txn.state.Erase<BoundShift>(entity, attribute);
      if (!txn.pack.attributes[attribute].meta) txn.Emit(&entity, AttributeRemoved{attribute});
      txn.Touched(entity, AspectOf(attribute));
    }
  }
  Propagate(txn);
}

MaybeRefusal AddLooseSet(Transaction& txn, Entity& entity, AttributeSetId set) {
  const Transaction::Savepoint savepoint = txn.Mark();
  txn.state.Put(entity, LooseSet{set});
  MaybeRefusal refusal = GainAttributes(txn, entity, {set});
  if (refusal) txn.RollBack(savepoint);
  return refusal;
}

void RemoveLooseSet(Transaction& txn, Entity& entity, AttributeSetId set) {
  if (entity.loose_sets().Find(set) == nullptr) return;
  txn.state.Erase<LooseSet>(entity, set);
  DropAttributes(txn, entity, {set});
}

}  // namespace arbiter::engine
