// One operation on items, in any number of slots and entities.
//
// Invariants:
// - A count changes only in Take and Put. What is taken is in the caller's hands, and it puts that
//   somewhere, destroys it on purpose, or aborts. So no item is lost or copied on the way.
// - No rule runs before Finish, so none sees the operation half done.
// - Finish compares each slot with what it first held. So a slot gives at most one event, and
//   equipment that ends where it began keeps its grants.

#ifndef ARBITER_ENGINE_RULES_INVENTORY_STOCK_H_
#define ARBITER_ENGINE_RULES_INVENTORY_STOCK_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// An unset container means any container. A slot requires a container.
struct Place {
  std::optional<ContainerId> container;
  std::optional<uint32_t> slot;
};

// An unset count means the whole slot, or one of the item, or with no slot or item, everything.
struct Selection {
  std::optional<ItemId> item;
  std::optional<uint32_t> count;
  Place place;
};

class Stock {
 public:
  struct Portion {
    SlotKey key;
    uint32_t count;
  };

  // For `requester`, see access.h.
  Stock(Transaction& txn, const Entity* requester)
      : txn_(txn), requester_(requester), start_(txn.Mark()) {}

  // Returns everything that the selection names, or a refusal. Equipment comes last.
  OrRefusal<std::vector<Portion>> Select(const Entity& entity, const Selection& selection) const;

  // Only a whole stack keeps its handle.
  ItemStack Take(Entity& entity, const Portion& portion);
  // Moves as much of `parcel` as fits into the entity, and returns why if any is left. `source` is
  // the slot that the parcel came from, if that slot is on the same entity.
  MaybeRefusal Put(Entity& entity, ItemStack& parcel, const Place& place,
                   std::optional<SlotKey> source = std::nullopt);
  // Replaces the contents of the slot `stack.key` with `stack`.
  void Set(Entity& entity, ItemStack stack);

  // Sends the events, and grants and revokes what equipment gives. A refusal has undone everything.
  MaybeRefusal Finish();
  Refusal Abort(Refusal refusal);

 private:
  using Slots = absl::btree_map<std::pair<EntityId, SlotKey>, std::optional<ItemStack>>;

  void Remember(const Entity& entity, SlotKey key);
  void Fill(Entity& entity, const Container& container, ItemStack& parcel, const Place& place,
            std::optional<SlotKey> source, bool merging);
  void Announce(Entity& entity, const std::optional<ItemStack>& before, const ItemStack* after);
  MaybeRefusal Equip(Entity& entity, SlotKey key);

  Transaction& txn_;
  const Entity* requester_;
  const Transaction::Savepoint start_;
  Slots before_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_INVENTORY_STOCK_H_
