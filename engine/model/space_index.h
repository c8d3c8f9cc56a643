// Finds entities by position. It is an R-tree, kept out of this header because it is slow to
// compile.

#ifndef ARBITER_ENGINE_MODEL_SPACE_INDEX_H_
#define ARBITER_ENGINE_MODEL_SPACE_INDEX_H_

#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/values/ids.h"
#include "engine/values/position.h"

namespace arbiter::engine {

class SpaceIndex {
 public:
  SpaceIndex();
  ~SpaceIndex();

  void Add(EntityId entity, const Position& position);
  void Remove(EntityId entity, const Position& position);

  // Visits entities in no particular order. The box includes its boundary.
  void ForEachInBox(const Position& low, const Position& high,
                    absl::FunctionRef<void(EntityId, const Position&)> visit) const;
  // The same, but it may visit some just outside, and gives up with false after more than `most`.
  bool ForFewInBox(const Position& low, const Position& high, size_t most,
                   absl::FunctionRef<void(EntityId, const Position&)> visit) const;
  // The distance from `centre` to the `count`th nearest entity, or a hair more. None if there are
  // too few.
  std::optional<double> ReachOf(const Position& centre, size_t count) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_MODEL_SPACE_INDEX_H_
