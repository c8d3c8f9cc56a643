// The numbers by which the engine knows things. Each kind is its own type, so they cannot be mixed.

#ifndef ARBITER_ENGINE_VALUES_IDS_H_
#define ARBITER_ENGINE_VALUES_IDS_H_

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "protocol/request_id.h"

namespace arbiter::engine {

// Dense indices into one pack. They are never stored.
enum class TagId : uint32_t {};
enum class CurveId : uint32_t {};
enum class AttributeId : uint32_t {};
enum class AttributeSetId : uint32_t {};
enum class EffectId : uint32_t {};
enum class AbilityId : uint32_t {};
enum class ArchetypeId : uint32_t {};
enum class PropertyId : uint32_t {};
enum class FormulaId : uint32_t {};
enum class MontageId : uint32_t {};
enum class AbilitySetId : uint32_t {};
enum class ExperienceId : uint32_t {};
enum class RelationshipsId : uint32_t {};
enum class StageId : uint32_t {};
enum class NamedClockId : uint32_t {};
enum class ItemId : uint32_t {};
enum class ContainerId : uint32_t {};
enum class ScheduleId : uint32_t {};
enum class TableId : uint16_t {};
enum class TableRowId : uint32_t {};

// Serial numbers within one world. They rise with time and are never reused.
enum class EntityId : uint64_t { kNone = 0 };
enum class Handle : uint64_t { kNone = 0 };

// An active effect or a run.
struct RowRef {
  EntityId entity{};
  Handle handle{};

  auto operator<=>(const RowRef&) const = default;
};

// A vector that is indexed by one kind of ID.
template <typename Id, typename T>
class IdVector {
 public:
  Id Add(T value) {
    values_.push_back(std::move(value));
    return static_cast<Id>(values_.size() - 1);
  }

  T& operator[](Id id) { return values_[static_cast<size_t>(id)]; }
  const T& operator[](Id id) const { return values_[static_cast<size_t>(id)]; }

  const std::vector<T>& all() const { return values_; }
  size_t size() const { return values_.size(); }

 private:
  std::vector<T> values_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_IDS_H_
