#include "engine/rules/inventory/equipment.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/rules/entities/ability_sets.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

std::optional<KeptAttribute> Extract(Transaction& txn, Entity& entity, SlotKey key,
                                     AttributeId attribute) {
  ItemStack stack = *entity.items().Find(key);
  const auto found = std::ranges::find(stack.attributes, attribute, &KeptAttribute::attribute);
  if (found == stack.attributes.end()) return std::nullopt;
  const KeptAttribute kept = *found;
  stack.attributes.erase(found);
  txn.state.Put(entity, std::move(stack));
  return kept;
}

// An attribute that nothing writes starts afresh, as its starting value may depend on the wearer.
bool IsWorthKeeping(const Attribute& def, double base) {
  return !def.meta && !def.derived && (def.is_written || def.base.constant.value_or(base) != base);
}

std::vector<AttributeId> AttributesOf(const Pack& pack, AbilitySetId set) {
  std::vector<AttributeId> all;
  for (const AttributeSetId each : pack.ability_sets[set].attribute_sets)
    all.insert(all.end(), pack.attribute_sets[each].begin(), pack.attribute_sets[each].end());
  return all;
}

// Two guns worn together share one live value, and one of them keeps its saved value meanwhile.
// Whichever is unequipped first takes the saved value, so no rounds are created or lost.
std::optional<KeptAttribute> ExtractFromWorn(Transaction& txn, Entity& wearer,
                                             AttributeId attribute) {
  for (const SlotKey key :
       wearer.items().KeysWhere([](const ItemStack& each) { return !each.sets.empty(); })) {
    if (std::optional<KeptAttribute> kept = Extract(txn, wearer, key, attribute)) return kept;
  }
  return std::nullopt;
}

void Keep(Transaction& txn, Entity& wearer, AbilitySetId set,
          const std::vector<KeptAttribute>& dropped, Entity& holder, SlotKey key) {
  for (const AttributeId attribute : AttributesOf(txn.pack, set)) {
    std::optional<KeptAttribute> kept = Extract(txn, holder, key, attribute);
    if (const auto live = std::ranges::find(dropped, attribute, &KeptAttribute::attribute);
        live != dropped.end()) {
      kept = IsWorthKeeping(txn.pack.attributes[attribute], live->base) ? std::optional(*live)
                                                                        : std::nullopt;
    } else if (!kept) {
      kept = ExtractFromWorn(txn, wearer, attribute);
    }
    if (kept)
      txn.state.Edit<ItemStack>(holder, key,
                                [&](ItemStack& row) { row.attributes.push_back(*kept); });
  }
}

}  // namespace

// A grant can set off rules that move the item, and those equip it wherever it lands.
MaybeRefusal GrantEquipped(Transaction& txn, Entity& entity, SlotKey key,
                           const std::vector<AbilitySetId>& sets) {
  const Handle handle = entity.items().Find(key)->handle;
  for (const AbilitySetId set : sets) {
    std::vector<KeptAttribute> kept;
    for (const AttributeId attribute : AttributesOf(txn.pack, set)) {
      if (entity.attributes().Find(attribute) != nullptr) continue;
      if (const std::optional<KeptAttribute> own = Extract(txn, entity, key, attribute))
        kept.push_back(*own);
    }
    // Record the set's handle on the stack before any triggered rule runs, so a move revokes it.
    const Handle grant{txn.state.counters().serial + 1};
    txn.state.Edit<ItemStack>(entity, key, [&](ItemStack& row) { row.sets.push_back(grant); });
    if (MaybeRefusal refusal = GrantSet(txn, entity, {.set = set}, kept).failure()) return refusal;
    Propagate(txn);
    const ItemStack* stack = entity.items().Find(key);
    if (stack == nullptr || stack->handle != handle || stack->sets.empty() ||
        stack->sets.back() != grant)
      break;
  }
  return std::nullopt;
}

void RevokeEquipped(Transaction& txn, Entity& wearer, const ItemStack& worn,
                    absl::Span<Entity* const> holders) {
  for (const Handle handle : worn.sets) {
    const SetGrant* grant = wearer.set_grants().Find(handle);
    if (grant == nullptr) continue;
    const AbilitySetId set = grant->set;
    const std::vector<KeptAttribute> dropped = RevokeSet(txn, wearer, handle);
    Propagate(txn);
    if (txn.pack.items[worn.item].stack > 1) continue;
    for (Entity* holder : holders) {
      const auto stack = std::ranges::find(holder->items(), worn.handle, &ItemStack::handle);
      if (stack != holder->items().end()) Keep(txn, wearer, set, dropped, *holder, stack->key);
    }
  }
}

}  // namespace arbiter::engine
