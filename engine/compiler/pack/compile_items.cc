// Compiles items and containers.

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/compiler/pack/compile_definitions.h"

namespace arbiter::engine {
namespace {

constexpr uint32_t kLargestStack = 2'000'000'000;

// Only an instance can keep an attribute, such as a gun's rounds, while it is not equipped.
void CheckKeepsNoAttribute(const schema::ItemDef& def, const std::vector<AbilitySetId>& equipped,
                           PackBuilder& builder) {
  const Pack& pack = builder.pack();
  for (const AbilitySetId set : equipped) {
    for (const AttributeSetId attributes : pack.ability_sets[set].attribute_sets) {
      for (const AttributeId attribute : pack.attribute_sets[attributes]) {
        if (!pack.attributes[attribute].is_written || pack.attributes[attribute].meta) continue;
        builder.diagnostics().ErrorUnlessStored(
            builder.places().OfKey(def, schema::ItemDef::kStackFieldNumber),
            absl::StrCat("this item cannot stack, since each one keeps its own ",
                         pack.Name(attribute), " while it is not equipped"));
        return;
      }
    }
  }
}

}  // namespace

MaybeFormula CompileSlots(const std::string& text, const Scope& scope, PackBuilder& builder) {
  MaybeFormula slots = builder.Amount(text, scope);
  if (slots != nullptr && slots->constant > kMaxSlots)
    builder.Error(text, "a container has at most 1,000 slots");
  return slots;
}

Item CompileItem(const schema::ItemDef& def, PackBuilder& builder) {
  Item item{.stack = def.stack(),
            .weight = builder.ConstantNumber(def.weight()).value_or(0),
            .tags = builder.Tags(def.tags()),
            .equipped = builder.FindAll(builder.pack().ability_set_names, def.equipped()),
            .use = builder.Find(builder.catalog().abilities, def.use()),
            .consumed = def.consumed()};
  for (const schema::NamedFormula& variable : def.variables()) {
    builder.CheckWord(variable.name(), "a variable");
    item.variables.push_back(builder.ConstantNumber(variable.formula()).value_or(0));
  }
  if (item.stack == 0 || item.stack > kLargestStack)
    builder.ErrorAtKey(def, schema::ItemDef::kStackFieldNumber, "stack is from 1 to 2,000,000,000");
  if (item.stack > 1 && !item.variables.empty())
    builder.ErrorAtKey(def, schema::ItemDef::kStackFieldNumber,
                       "an item with variables of its own cannot stack");
  if (item.stack > 1) {
    builder.Later([&def, &builder, equipped = item.equipped] {
      CheckKeepsNoAttribute(def, equipped, builder);
    });
  }
  if (item.weight < 0) builder.Error(def.weight(), "a weight is 0 or more");
  if (def.has_consumed() && !def.has_use())
    builder.ErrorAtKey(def, schema::ItemDef::kConsumedFieldNumber,
                       "consumed does nothing without use");
  if (item.use &&
      std::ranges::any_of(builder.pack().abilities[*item.use].parameters, &Parameter::required))
    builder.Error(def.use(), "a use gives no parameters, and this ability requires one");
  return item;
}

ContainerKind CompileContainer(const schema::ContainerDef& def, PackBuilder& builder) {
  const Scope own = builder.ScopeOf(Setting::kEntity);
  Scope asked = own;
  asked.it = Type::kEntity;
  const bool invites_all = def.has_open() || def.has_max_distance();
  const bool invites_taking = invites_all || def.has_take_if();
  // `visible_to` already hides the contents, so the container need not look closed to givers.
  const bool takes_unseen = def.has_give_if() && def.visible_to() == v1::VISIBILITY_OWNER;
  return {
      CompileSlots(def.slots(), own, builder),
      builder.Amount(def.max_weight(), own, /*whole=*/false),
      builder.Tags(def.accepts()),
      def.equips(),
      def.open(),
      FromSchema<Visibility>(def.visible_to()),
      builder.Amount(def.max_distance(), asked, /*whole=*/false),
      builder.Maybe(def.take_if(), asked, Type::kBoolean),
      builder.Maybe(def.give_if(), asked, Type::kBoolean),
      def.despawn_when_empty(),
      invites_taking || def.equips() || def.visible_to() == v1::VISIBILITY_EVERYONE || takes_unseen,
      invites_taking,
      invites_all || def.has_give_if()};
}

void CompileInventoryKeys(const schema::PackDef& file, PackBuilder& builder) {
  Pack& pack = builder.pack();
  absl::c_copy(builder.FindAll(pack.catalog.containers, file.player_containers()),
               std::back_inserter(pack.player_containers));
  const std::optional<ArchetypeId> pickup = builder.Find(pack.catalog.archetypes, file.pickup());
  if (!pickup) return;
  if (std::exchange(pack.pickup, pickup))
    builder.Error(file.pickup(), "the pack already has a pickup");
  builder.Later([&builder, &file, pickup] {
    if (builder.pack().archetypes[*pickup].containers.empty())
      builder.Error(file.pickup(), "a pickup's archetype needs a container");
  });
}

void CompileStartingItems(const schema::ArchetypeDef& def, Archetype& archetype,
                          PackBuilder& builder) {
  const Catalog& catalog = builder.catalog();
  archetype.containers = builder.FindAll(catalog.containers, def.containers());
  for (const schema::StartingItemsDef& items : def.items()) {
    archetype.items.push_back({builder.Find(catalog.items, items.item()),
                               builder.Amount(items.count(), builder.ScopeOf(Setting::kEntity)),
                               {builder.Find(catalog.containers, items.container())}});
  }
  if (!def.items().empty() && def.containers().empty() && builder.pack().player_containers.empty())
    builder.ErrorAtKey(def, schema::ArchetypeDef::kItemsFieldNumber,
                       "items need containers to go in");
}

std::vector<ItemFormula> CompileItemCounts(const Defs<schema::NamedFormula>& defs,
                                           const Scope& scope, PackBuilder& builder) {
  std::vector<ItemFormula> counts;
  for (const schema::NamedFormula& def : defs)
    counts.push_back({builder.Find(builder.catalog().items, def.name()).value_or(ItemId{}),
                      builder.Amount(def.formula(), scope)});
  return counts;
}

}  // namespace arbiter::engine
