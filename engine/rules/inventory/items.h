// What can be done with items. After a refusal, nothing has changed. `requester` is the entity that
// a player acts through, or null for the game server and for steps.

#ifndef ARBITER_ENGINE_RULES_INVENTORY_ITEMS_H_
#define ARBITER_ENGINE_RULES_INVENTORY_ITEMS_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/rules/inventory/stock.h"

namespace arbiter::engine {

struct ItemCount {
  ItemId item{};
  uint32_t count = 0;
};

// Pairs of a variable's index and its value.
using ItemVariables = std::vector<std::pair<uint32_t, double>>;

struct Tally {
  int64_t done = 0;
  int64_t remainder = 0;
};

Place ReadPlace(Reader& read, const PlaceFormulas& formulas);
Selection ReadSelection(Reader& read, const SelectionFormulas& formulas);
std::vector<ItemCount> ReadCounts(Reader& read, const std::vector<ItemFormula>& formulas);

// AddItems and MoveItems are refused if no item fits or, with `all`, unless every item fits.
// AddItems requires `items.item` to be set.
OrRefusal<Tally> AddItems(Transaction& txn, Entity& entity, const Selection& items,
                          const ItemVariables& variables, bool all);
OrRefusal<Tally> MoveItems(Transaction& txn, Entity& from, const Selection& items, Entity& to,
                           const Place& place, bool all, const Entity* requester = nullptr);

OrRefusal<Tally> RemoveItems(Transaction& txn, Entity& entity, const Selection& items,
                             const Entity* requester = nullptr);

// Gives back a stack that was taken from `stack.key`. What no longer fits lies past a container's
// last slot, as after it has shrunk.
void ReturnItems(Transaction& txn, Entity& entity, ItemStack stack);

// Everything is taken out before anything is put in, so two full bags can trade.
MaybeRefusal ExchangeItems(Transaction& txn, Entity& entity, const std::vector<ItemCount>& give,
                           Entity& other, const std::vector<ItemCount>& take,
                           const Entity* requester = nullptr);

// `items.item` must be set. With no container, this edits the instance that formulas read.
MaybeRefusal EditItem(Transaction& txn, Entity& entity, const Selection& items,
                      const ItemVariables& variables);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_INVENTORY_ITEMS_H_
