#include "engine/upgrade/set_aside.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "engine/rules/abilities/grants.h"
#include "engine/rules/attributes/current_value.h"
#include "engine/rules/effects/application.h"
#include "engine/rules/effects/claims.h"
#include "engine/rules/entities/ability_sets.h"
#include "engine/rules/entities/placement.h"
#include "engine/rules/entities/tags_and_grants.h"
#include "engine/rules/inventory/items.h"
#include "engine/rules/transaction/propagation.h"
#include "engine/upgrade/starting_values.h"

namespace arbiter::engine {
namespace {

using enum ContentKind;

class Collector {
 public:
  Collector(Transaction& txn, Entity& entity, const NameMapping& names)
      : txn_(txn), pack_(txn.pack), entity_(entity), names_(names) {}

  void Run() {
    for (const ItemStack& stack : entity_.items()) Collect(stack);
    for (const Grant& grant : entity_.grants()) {
      if (grant.giver == Handle::kNone && !grant.leaving && IsLost(kAbility, grant.ability))
        Add({.kind = kAbility,
             .name = pack_.Name(grant.ability),
             .level = grant.level,
             .value = grant.input ? Value(pack_.Name(*grant.input)) : Value()});
    }
    for (const SetGrant& grant : entity_.set_grants()) {
      if (IsLost(kAbilitySet, grant.set)) Add({.kind = kAbilitySet, .name = pack_.Name(grant.set)});
    }
    for (const ActiveEffect& effect : entity_.effects()) Collect(effect);
    for (const TagCount& tag : entity_.tags()) {
      if (tag.loose > 0 && IsLost(kTag, tag.key))
        Add({.kind = kTag, .name = pack_.Name(tag.key), .count = tag.loose});
    }
    for (const AttributeValue& value : entity_.attributes()) {
      if (HoldsData(pack_, entity_.archetype(), value.key, value.base) &&
          IsLost(kAttribute, value.key))
        Add({.kind = kAttribute, .name = pack_.Name(value.key), .value = value.base});
    }
    for (const auto& [property, value] : entity_.properties()) {
      if (!std::holds_alternative<EntityId>(value) && !std::holds_alternative<SharedSpec>(value) &&
          IsLost(kProperty, property))
        Add({.kind = kProperty, .name = pack_.Name(property), .value = value});
    }
  }

 private:
  bool IsLost(ContentKind kind, auto id) const {
    return !names_.Find(kind, pack_.Name(id)) && !names_.MayDrop(kind, pack_.Name(id));
  }

  void Add(SetAside row) {
    row.key = txn_.state.NewHandle();
    txn_.state.Put(entity_, std::move(row));
  }

  void Collect(const ItemStack& stack) {
    if (!IsLost(kItem, stack.item) && !IsLost(kContainer, stack.key.container)) return;
    SetAside row{.kind = kItem, .name = pack_.Name(stack.item), .count = stack.count};
    for (size_t i = 0; i < stack.variables.size(); ++i)
      row.values.push_back({pack_.catalog.item_variables[stack.item][i], stack.variables[i]});
    Add(std::move(row));
  }

  void Collect(const ActiveEffect& effect) {
    const uint32_t stacks = LooseStacks(entity_, effect);
    if (stacks > 0 && !effect.expiry && effect.parent == RowRef{} && IsLost(kEffect, effect.effect))
      Add({.kind = kEffect,
           .name = pack_.Name(effect.effect),
           .count = stacks,
           .level = effect.level,
           .values = effect.values});
  }

  Transaction& txn_;
  const Pack& pack_;
  Entity& entity_;
  const NameMapping& names_;
};

bool RestoreItems(Transaction& txn, Entity& entity, const SetAside& row, ItemId item) {
  const auto& names = txn.pack.catalog.item_variables[item];
  ItemVariables variables;
  for (const CallerValue& value : row.values) {
    if (const auto name = std::ranges::find(names, value.name); name != names.end())
      variables.emplace_back(name - names.begin(), value.value);
  }
  return AddItems(txn, entity, {item, row.count}, variables, /*all=*/true).ok();
}

bool RestoreBase(Transaction& txn, Entity& entity, const SetAside& row, AttributeId attribute) {
  const AttributeValue* live = entity.attributes().Find(attribute);
  const Attribute& def = txn.pack.attributes[attribute];
  if (live == nullptr || def.meta || def.derived || !std::holds_alternative<double>(row.value))
    return false;
  AttributeValue value = *live;
  value.base = std::get<double>(row.value);
  if (def.bounds_hold_base) value.base = value.Bounded(value.base);
  return !StoreAttribute(txn, entity, value);
}

// The pack must declare `name`. Returns whether the row was restored to the entity.
bool Restore(Transaction& txn, Entity& entity, const SetAside& row, const std::string& name) {
  const Catalog& catalog = txn.pack.catalog;
  if (row.kind == kItem) return RestoreItems(txn, entity, row, *catalog.items.Find(name));
  if (row.kind == kAttribute) return RestoreBase(txn, entity, row, *catalog.attributes.Find(name));
  if (row.kind == kAbilitySet)
    return GrantSet(txn, entity, {.set = *txn.pack.ability_set_names.Find(name)}).ok();
  if (row.kind == kAbility) {
    const auto* input = std::get_if<std::string>(&row.value);
    AddGrant(txn, entity,
             {.ability = *catalog.abilities.Find(name),
              .level = row.level,
              .input = input == nullptr ? std::nullopt : catalog.tags.Find(*input)});
    return true;
  }
  if (row.kind == kEffect) {
    const Spec spec{.effect = *catalog.effects.Find(name),
                    .source = entity.id(),
                    .level = row.level,
                    .values = row.values,
                    .stacks = std::max(row.count, 1U)};
    return ApplyEffect(txn, entity, spec).ok();
  }
  if (row.kind == kTag) {
    AddLooseTag(txn, entity, *catalog.tags.Find(name), row.count);
    return true;
  }
  const std::optional<PropertyId> property = catalog.properties.Find(name);
  if (row.kind != kProperty || row.value == Value() ||
      catalog.property_types[*property].unset.index() != row.value.index())
    return false;
  Modify(txn, entity, {.properties = {{*property, row.value}}});
  return true;
}

}  // namespace

void SetAsideLosses(Transaction& txn, Entity& entity, const NameMapping& names) {
  Collector(txn, entity, names).Run();
}

void RestoreSetAside(Transaction& txn, Entity& entity) {
  if (entity.set_aside().empty()) return;
  const NameMapping names(txn.pack, txn.pack);
  for (const Handle handle : entity.set_aside().KeysWhere([](const SetAside&) { return true; })) {
    const SetAside row = *entity.set_aside().Find(handle);
    Propagate(txn);
    const std::optional<std::string> name = names.Find(row.kind, row.name);
    if (name ? Restore(txn, entity, row, *name) : names.MayDrop(row.kind, row.name))
      txn.state.Erase<SetAside>(entity, handle);
  }
  Propagate(txn);
}

}  // namespace arbiter::engine
