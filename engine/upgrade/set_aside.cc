#include "engine/upgrade/set_aside.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "engine/model/derived_state.h"
#include "engine/rules/abilities/grants.h"
#include "engine/rules/attributes/current_value.h"
#include "engine/rules/effects/application.h"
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
    for (const Property& property : entity_.properties()) Collect(property);
  }

 private:
  bool IsLost(ContentKind kind, const std::string& name) const {
    return !names_.Find(kind, name) && !names_.MayDrop(kind, name);
  }
  bool IsLost(ContentKind kind, auto id) const { return IsLost(kind, pack_.Name(id)); }

  void Add(SetAside row) {
    row.key = txn_.state.NewHandle();
    txn_.state.Put(entity_, std::move(row));
  }

  // If only some of the content in a collection is lost, only those entries are set aside.
  void Collect(const Property& property) {
    const Type type = pack_.catalog.property_types[property.key].type;
    if (type.Has(Type::kEntity) || type.Has(Type::kSpec) || type.Has(Type::kCast)) return;
    const bool all = IsLost(kProperty, property.key);
    if (!all && !names_.Find(kProperty, pack_.Name(property.key))) return;
    const auto is_lost = [&](const Value& value) {
      const auto* content = std::get_if<ContentRef>(&value);
      return all ||
             (content != nullptr && IsLost(KindOf(content->kind), pack_.catalog.Name(*content)));
    };
    const auto by_name = [&](const Value& value) {
      const auto* content = std::get_if<ContentRef>(&value);
      return content == nullptr ? value : Value(pack_.catalog.Name(*content));
    };
    const auto* entries = std::get_if<Collection>(&property.value);
    Entries lost{.is_map = type.kind == Type::kMap};
    for (size_t i = 0; i < EntryCount(property.value); ++i) {
      if (!is_lost((*entries)->values[i]) && !(lost.is_map && is_lost((*entries)->keys[i])))
        continue;
      lost.values.push_back(by_name((*entries)->values[i]));
      if (lost.is_map) lost.keys.push_back(by_name((*entries)->keys[i]));
    }
    if (entries == nullptr ? is_lost(property.value) : !lost.values.empty())
      Add({.kind = kProperty,
           .name = pack_.Name(property.key),
           .value = entries == nullptr ? by_name(property.value) : Collection(std::move(lost))});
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

// Turns the name of content back into content. Nothing if the value cannot be one of `type`.
std::optional<Value> Revived(const Pack& pack, const Value& value, Type type) {
  const auto* name = std::get_if<std::string>(&value);
  if (name == nullptr || !type.is_content())
    return HasType(value, type) ? std::optional(value) : std::nullopt;
  const std::optional<std::string> now = NameMapping(pack, pack).Find(KindOf(type.kind), *name);
  return now ? std::optional<Value>(*pack.catalog.Find(type.kind, *now)) : std::nullopt;
}

// Entries are added to those that the property has by now, each once it can be. A single value does
// not replace one that has been set since.
bool RestoreProperty(Transaction& txn, Entity& entity, const SetAside& row, PropertyId id) {
  const PropertyType& def = txn.pack.catalog.property_types[id];
  const Property* live = entity.properties().Find(id);
  const auto* aside = std::get_if<Collection>(&row.value);
  if (aside == nullptr) {
    const std::optional<Value> value = Revived(txn.pack, row.value, def.type);
    if (value && (live == nullptr || !def.type.is_content()))
      Modify(txn, entity, {.properties = {{id, *value}}});
    return value.has_value();
  }
  if (def.type.kind != ((*aside)->is_map ? Type::kMap : Type::kList) || def.type == Type::kEntities)
    return false;
  Entries entries =
      live == nullptr ? Entries{.is_map = (*aside)->is_map} : *std::get<Collection>(live->value);
  Entries left{.is_map = entries.is_map};
  for (size_t i = 0; i < (*aside)->values.size(); ++i) {
    const std::optional<Value> key =
        entries.is_map ? Revived(txn.pack, (*aside)->keys[i], def.type.key) : Value();
    const std::optional<Value> value = Revived(txn.pack, (*aside)->values[i], def.type.element);
    const bool fits = key && value && entries.values.size() < def.limit &&
                      !absl::c_linear_search(entries.keys, *key);
    (fits ? entries : left).values.push_back(fits ? *value : (*aside)->values[i]);
    if (entries.is_map) (fits ? entries : left).keys.push_back(fits ? *key : (*aside)->keys[i]);
  }
  if (left == **aside) return false;
  const bool is_done = left.values.empty();
  txn.state.Edit<SetAside>(entity, row.key,
                           [&](SetAside& rest) { rest.value = Collection(std::move(left)); });
  Modify(txn, entity, {.properties = {{id, Collection(std::move(entries))}}});
  return is_done;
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
  return row.kind == kProperty && RestoreProperty(txn, entity, row, *catalog.properties.Find(name));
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
