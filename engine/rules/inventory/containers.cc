#include "engine/rules/inventory/containers.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/model/derived_state.h"

namespace arbiter::engine {

std::optional<double> ReadMaxWeight(Reader& read, const MaybeFormula& formula) {
  const std::optional<double> weight = read.Get<double>(formula);
  if (weight && *weight <= 0 && formula->constant != 0)
    read.Refuse({.reason = Reason::kNotFinite,
                 .message = absl::StrCat("max_weight must be above 0, but is ", *weight)});
  return weight;
}

MaybeRefusal SetContainer(Transaction& txn, Entity& entity, const ContainerChange& change) {
  const Container* had = entity.containers().Find(change.container);
  const ContainerKind& kind = txn.pack.containers[change.container];
  const Frame frame{.self = entity.id()};
  Reader read(txn.evaluate, frame);
  Container container = had != nullptr ? *had
                                       : Container{.key = change.container,
                                                   .open = kind.open,
                                                   .opened = IsPickup(txn.pack, entity)};
  if (had == nullptr && !change.slots) container.slots = read.GetCount(kind.slots).value_or(0);
  if (had == nullptr && !change.max_weight)
    container.max_weight = ReadMaxWeight(read, kind.max_weight).value_or(0);
  if (read.refusal()) return read.refusal();

  const bool was_open = IsOnView(txn.pack, container);
  container.slots = std::min(change.slots.value_or(container.slots), kMaxSlots);
  container.max_weight = change.max_weight.value_or(container.max_weight);
  container.open = change.open.value_or(container.open);
  container.opened |= change.open == true && !(kind.others_take && kind.others_give);
  if (had != nullptr && *had == container) return std::nullopt;
  txn.state.Put(entity, container);
  txn.Emit(&entity, ContainerChanged{container, was_open});
  txn.Touched(entity, kItemsAspect);
  return std::nullopt;
}

MaybeRefusal AddContainers(Transaction& txn, Entity& entity,
                           const std::vector<ContainerId>& containers) {
  for (const ContainerId container : containers) {
    if (MaybeRefusal refusal = SetContainer(txn, entity, {container})) return refusal;
  }
  return std::nullopt;
}

}  // namespace arbiter::engine
