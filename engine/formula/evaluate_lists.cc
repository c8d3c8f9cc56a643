#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/formula/evaluation.h"

namespace arbiter::engine {

EntityList Evaluation::Entities(const Node& node) {
  EntityList list = ComputeEntities(node);
  if (list.size() >= 32) Spend(std::ssize(list) / 32);
  return list;
}

EntityList Evaluation::ComputeEntities(const Node& node) {
  switch (node.op) {
    case Op::kIf:
      return Entities(Chosen(node));
    case Op::kList:
      return node.arity == 0 ? EntityList{} : EntityList{Entity(At(node, 0))};
    case Op::kListed: {
      const std::optional<Value> entity = For(it_, At(node, 0));
      return entity ? EntityList{std::get<EntityId>(*entity)} : EntityList{};
    }
    case Op::kTargets:
      return frame_.aim->targets;
    case Op::kHits: {
      EntityList struck;
      for (const SharedHit& hit : frame_.aim->hits) {
        if (hit->entity != EntityId::kNone) struck.push_back(hit->entity);
      }
      return struck;
    }
    case Op::kEveryone:
      return Spend(1) ? world_->Everyone() : EntityList{};
    case Op::kFilter: {
      EntityList passed;
      for (const EntityId entity : Present(At(node, 0))) {
        if (For(entity, At(node, 1)) == Value(true)) passed.push_back(entity);
      }
      return passed;
    }
    case Op::kSort:
      return Sorted(node);
    case Op::kTake: {
      EntityList list = Present(At(node, 0));
      list.resize(static_cast<size_t>(
          std::clamp(Number(At(node, 1)), 0.0, static_cast<double>(list.size()))));
      return list;
    }
    case Op::kJoin:
    case Op::kWithout:
      return Joined(node);
    case Op::kVariable:
    case Op::kSnapshot:
      return Stored<EntityList>(node);
    case Op::kNearest:
      return Nearest(node);
    default:
      return Search(node);
  }
}

// Evaluates a list that was made earlier, without the entities that have since left the world.
EntityList Evaluation::Present(const Node& node) {
  EntityList list = Entities(node);
  if (!Spend(std::ssize(list) / 16)) return {};
  const auto gone = std::ranges::remove_if(list, [this](EntityId entity) {
    return world_->PresenceOf(entity) != WorldView::Presence::kPresent;
  });
  list.erase(gone.begin(), gone.end());
  if (frame_.log != nullptr) frame_.log->insert(frame_.log->end(), list.begin(), list.end());
  return list;
}

EntityList Evaluation::Sorted(const Node& node) {
  std::vector<std::pair<double, EntityId>> ranked;
  for (const EntityId entity : Present(At(node, 0))) {
    if (const std::optional<Value> rank = For(entity, At(node, 1)))
      ranked.emplace_back(std::get<double>(*rank), entity);
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  EntityList list;
  for (const auto& [rank, entity] : ranked) list.push_back(entity);
  return list;
}

EntityList Evaluation::Joined(const Node& node) {
  EntityList list = Present(At(node, 0));
  const EntityList other = Present(At(node, 1));
  if (node.op == Op::kWithout) {
    const absl::flat_hash_set<EntityId> unwanted(other.begin(), other.end());
    const auto rest =
        std::ranges::remove_if(list, [&](EntityId entity) { return unwanted.contains(entity); });
    list.erase(rest.begin(), rest.end());
    return list;
  }
  absl::flat_hash_set<EntityId> seen(list.begin(), list.end());
  for (const EntityId entity : other) {
    if (seen.insert(entity).second) list.push_back(entity);
  }
  return list;
}

double Evaluation::Sum(const Node& node) {
  double sum = 0;
  for (const EntityId entity : Present(At(node, 0)))
    sum += std::get<double>(For(entity, At(node, 1)).value_or(0.0));
  return sum;
}

std::optional<Value> Evaluation::For(EntityId entity, const Node& node) {
  if (!Spend(1 + std::ssize(formula_.nodes) / 64)) return std::nullopt;
  const EntityId outer = std::exchange(it_, entity);
  Value value = Any(node);
  it_ = outer;
  if (!fault_) return value;
  if (fault_->reason != Reason::kBudgetExceeded) fault_.reset();
  return std::nullopt;
}

bool Evaluation::Spend(int64_t work) {
  if (!fault_ && world_ != nullptr) fault_ = world_->Spend(work);
  return !fault_;
}

}  // namespace arbiter::engine
