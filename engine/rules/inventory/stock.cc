#include "engine/rules/inventory/stock.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/model/inventory_state.h"
#include "engine/rules/inventory/access.h"
#include "engine/rules/inventory/equipment.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

// Why `containers`, which accept an item, did not take it.
std::string WhatIsLacking(const std::vector<Container>& containers, std::optional<uint32_t> slot) {
  if (containers.empty()) return "such container that accepts";
  if (slot &&
      absl::c_all_of(containers, [&](const Container& each) { return *slot >= each.slots; }))
    return absl::StrCat("slot ", *slot, " there for");
  return "room for";
}

}  // namespace

OrRefusal<std::vector<Stock::Portion>> Stock::Select(const Entity& entity,
                                                     const Selection& selection) const {
  const auto& [item, count, place] = selection;
  txn_.budget.Spend(1 + entity.ScanCost());
  const std::optional<uint32_t> wanted = count || place.slot || !item ? count : 1;
  std::vector<Container> containers;
  absl::c_copy_if(entity.containers(), std::back_inserter(containers), [&](const Container& each) {
    return place.container.value_or(each.key) == each.key;
  });
  const auto is_secret = [&](const Container& each) {
    return txn_.pack.containers[each.key].visible_to == Visibility::kServer;
  };
  if (requester_ != nullptr && !absl::c_all_of(containers, is_secret))
    std::erase_if(containers, is_secret);
  absl::c_stable_partition(
      containers, [&](const Container& each) { return !txn_.pack.containers[each.key].equips; });

  std::vector<Portion> portions;
  int64_t left = wanted ? *wanted : std::numeric_limits<int64_t>::max();
  MaybeRefusal barred;
  for (const Container& container : containers) {
    // Check access whether or not the container has the item, so a refusal reveals no contents.
    if (MaybeRefusal refusal = CheckAccess(txn_, requester_, entity, container, Access::kTake)) {
      if (!barred) barred = std::move(refusal);
      continue;
    }
    for (const ItemStack& stack : StacksIn(entity, container.key)) {
      if (left == 0 || item.value_or(stack.item) != stack.item ||
          place.slot.value_or(stack.key.slot) != stack.key.slot)
        continue;
      portions.push_back({stack.key, static_cast<uint32_t>(std::min<int64_t>(left, stack.count))});
      left -= portions.back().count;
    }
  }
  if (wanted ? left == 0 : !portions.empty()) return portions;
  return barred.value_or(
      Refusal{.reason = Reason::kMissingItems,
              .message = absl::StrCat(
                  Quoted(entity.name()), " does not have ", wanted ? absl::StrCat(*wanted) : "any",
                  " ", item ? txn_.pack.Name(*item) : "items", place.container ? " there" : "")});
}

void Stock::Remember(const Entity& entity, SlotKey key) {
  txn_.budget.Spend();
  const ItemStack* stack = entity.items().Find(key);
  before_.try_emplace({entity.id(), key}, stack == nullptr ? std::nullopt : std::optional(*stack));
}

void Stock::Set(Entity& entity, ItemStack stack) {
  Remember(entity, stack.key);
  if (stack.count == 0) {
    txn_.state.Erase<ItemStack>(entity, stack.key);
  } else {
    txn_.state.Put(entity, std::move(stack));
  }
}

ItemStack Stock::Take(Entity& entity, const Portion& portion) {
  ItemStack rest = *entity.items().Find(portion.key);
  rest.count -= portion.count;
  ItemStack parcel{{},
                   rest.item,
                   portion.count,
                   rest.count == 0 ? rest.handle : Handle::kNone,
                   rest.variables,
                   {},
                   rest.attributes};
  Set(entity, std::move(rest));
  return parcel;
}

MaybeRefusal Stock::Put(Entity& entity, ItemStack& parcel, const Place& place,
                        std::optional<SlotKey> source) {
  std::vector<Container> containers;
  MaybeRefusal barred;
  for (const Container& container : entity.containers()) {
    if (place.container ? place.container != container.key
                        : txn_.pack.containers[container.key].equips)
      continue;
    if (MaybeRefusal refusal = CheckAccess(txn_, requester_, entity, container, Access::kGive)) {
      if (!barred) barred = std::move(refusal);
    } else if (Accepts(txn_.pack, container.key, parcel.item)) {
      containers.push_back(container);
    }
  }
  for (const bool merging : {true, false}) {
    for (const Container& container : containers)
      Fill(entity, container, parcel, place, source, merging);
  }
  if (parcel.count == 0) return std::nullopt;
  if (barred && containers.empty()) return barred;
  return Refusal{.reason = Reason::kNoRoom,
                 .message = absl::StrCat(Quoted(entity.name()), " has no ",
                                         WhatIsLacking(containers, place.slot), " ", parcel.count,
                                         " ", txn_.pack.Name(parcel.item))};
}

void Stock::Fill(Entity& entity, const Container& container, ItemStack& parcel, const Place& place,
                 std::optional<SlotKey> source, bool merging) {
  const uint32_t limit = txn_.pack.items[parcel.item].stack;
  if (parcel.count == 0 || (merging && limit == 1)) return;
  txn_.budget.Spend(1 + container.slots / 16);
  // Items can still be rearranged within a container that is over its weight limit.
  int64_t allowed = source && source->container == container.key
                        ? parcel.count
                        : AllowedByWeight(txn_.pack, entity, container, parcel.item);
  const uint32_t end =
      place.slot && *place.slot < container.slots ? *place.slot + 1 : container.slots;
  for (uint32_t slot = place.slot.value_or(0); slot < end && parcel.count > 0 && allowed > 0;
       ++slot) {
    const SlotKey key{container.key, slot};
    const ItemStack* there = entity.items().Find(key);
    if (key == source ||
        (merging ? there == nullptr || there->item != parcel.item || there->count >= limit
                 : there != nullptr))
      continue;
    ItemStack stack =
        merging ? *there : ItemStack{key, parcel.item,      0, parcel.handle, parcel.variables,
                                     {},  parcel.attributes};
    const auto count =
        static_cast<uint32_t>(std::min<int64_t>({limit - stack.count, parcel.count, allowed}));
    stack.count += count;
    parcel.count -= count;
    allowed -= count;
    if (!merging && (stack.handle == Handle::kNone || parcel.count > 0))
      stack.handle = txn_.state.NewHandle();
    parcel.handle = Handle::kNone;
    Set(entity, std::move(stack));
  }
}

MaybeRefusal Stock::Finish() {
  std::vector<Entity*> holders;
  std::vector<std::pair<Entity*, const ItemStack*>> taken_off;
  for (const auto& [slot, before] : before_) {
    Entity& entity = *txn_.state.Find(slot.first);
    const ItemStack* after = entity.items().Find(slot.second);
    Announce(entity, before, after);
    if (holders.empty() || holders.back() != &entity) holders.push_back(&entity);
    if (before && !before->sets.empty() && (after == nullptr || after->sets != before->sets))
      taken_off.emplace_back(&entity, &*before);
  }
  Propagate(txn_);
  for (const auto& [wearer, worn] : taken_off) RevokeEquipped(txn_, *wearer, *worn, holders);
  for (const auto& [slot, before] : before_) {
    if (MaybeRefusal refusal = Equip(*txn_.state.Find(slot.first), slot.second))
      return Abort(*std::move(refusal));
  }
  return std::nullopt;
}

void Stock::Announce(Entity& entity, const std::optional<ItemStack>& before,
                     const ItemStack* after) {
  using enum SlotChanged::Kind;
  if (after == nullptr ? !before : before == *after) return;
  txn_.Touched(entity, kItemsAspect);
  if (after != nullptr) {
    txn_.Emit(&entity, SlotChanged{before ? kChanged : kAdded, *after});
    return;
  }
  txn_.Emit(&entity, SlotChanged{kRemoved, *before});
  if (txn_.pack.containers[before->key.container].despawn_when_empty)
    txn_.deferred.push_back({DeferredWork::Kind::kDestroyIfEmpty, &entity});
}

MaybeRefusal Stock::Equip(Entity& entity, SlotKey key) {
  const ItemStack* stack = entity.items().Find(key);
  if (stack == nullptr || !stack->sets.empty() || !txn_.pack.containers[key.container].equips)
    return std::nullopt;
  return GrantEquipped(txn_, entity, key, txn_.pack.items[stack->item].equipped);
}

Refusal Stock::Abort(Refusal refusal) {
  txn_.RollBack(start_);
  return refusal;
}

}  // namespace arbiter::engine
