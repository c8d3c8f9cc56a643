// Gives an entity containers, and changes them. The caller of these functions propagates.

#ifndef ARBITER_ENGINE_RULES_INVENTORY_CONTAINERS_H_
#define ARBITER_ENGINE_RULES_INVENTORY_CONTAINERS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// An unset field is left unchanged or, for a new container, takes the default of its kind.
struct ContainerChange {
  ContainerId container{};
  std::optional<uint32_t> slots;
  std::optional<double> max_weight;
  std::optional<bool> open;
};

// Only a constant 0 means no limit, so a debuff that lowers the limit to 0 cannot remove it.
std::optional<double> ReadMaxWeight(Reader& read, const MaybeFormula& formula);

// No item is touched. A refusal means that nothing changed.
MaybeRefusal SetContainer(Transaction& txn, Entity& entity, const ContainerChange& change);

// Containers that the entity already has are left unchanged.
MaybeRefusal AddContainers(Transaction& txn, Entity& entity,
                           const std::vector<ContainerId>& containers);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_INVENTORY_CONTAINERS_H_
