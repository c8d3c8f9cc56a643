#include "engine/storage/stored_values.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/storage/save.h"

namespace arbiter::engine {
namespace {

bool HasType(const Value& value, Type type) {
  switch (type) {
    case Type::kNumber:
      return std::holds_alternative<double>(value);
    case Type::kBoolean:
      return std::holds_alternative<bool>(value);
    case Type::kEntity:
      return std::holds_alternative<EntityId>(value);
    case Type::kEntities:
      return std::holds_alternative<EntityList>(value);
    case Type::kPoint:
      return std::holds_alternative<Position>(value);
    case Type::kText:
      return std::holds_alternative<std::string>(value);
    case Type::kSpec:
      break;
  }
  return std::holds_alternative<SharedSpec>(value);
}

}  // namespace

bool StoredValues::Require(bool condition, std::string_view otherwise) {
  if (!condition)
    error_.Update(absl::DataLossError(absl::StrCat("entity ", Quoted(entity_), ": ", otherwise)));
  return condition;
}

EntityList StoredValues::Entities(const google::protobuf::RepeatedField<uint64_t>& serials) {
  EntityList ids;
  for (const uint64_t serial : serials) ids.push_back(EntityId{serial});
  return ids;
}

CallerValues StoredValues::Load(
    const google::protobuf::RepeatedPtrField<internal::StoredCallerValue>& stored) {
  CallerValues values;
  for (const internal::StoredCallerValue& value : stored)
    values.push_back({value.name(), value.value()});
  return values;
}

std::optional<Position> StoredValues::Load(bool is_set, const v1::Position& stored) {
  const Position point{stored.x(), stored.y(), stored.z()};
  return is_set && Require(IsInBounds(point), "one of its points is out of bounds")
             ? std::optional(point)
             : std::nullopt;
}

Time StoredValues::LoadTime(int64_t micros) {
  const Time time(micros);
  return Require(time >= -kEndOfTime && time <= kEndOfTime, "one of its times is out of bounds")
             ? time
             : Time(0);
}

std::optional<Timer> StoredValues::Load(bool is_set, const internal::StoredTimer& stored) {
  if (!is_set) return std::nullopt;
  // At the slowest rate, the longest time takes until the end of time.
  Require(Time(stored.due_us()) >= -kLongestTime && Time(stored.due_us()) <= 2 * kEndOfTime,
          "one of its timers is out of bounds");
  const bool counts_down = stored.clock() == kCountdownClock;
  if (!stored.clock().empty() && !counts_down)
    Require(false, absl::StrCat("it has a timer on the unknown clock ", Quoted(stored.clock())));
  return Timer{counts_down ? ClockId::kCountdown : ClockId::kWorld, Time(stored.due_us()),
               stored.order()};
}

SharedHit StoredValues::Load(const internal::StoredHit& stored) {
  return std::make_shared<const Hit>(
      Hit{EntityId{stored.entity()}, Load(stored.has_location(), stored.location()),
          Load(stored.has_normal(), stored.normal()), stored.part()});
}

Context StoredValues::Load(const internal::StoredContext& stored) {
  return {EntityId{stored.instigator()}, EntityId{stored.causer()},
          EntityId{stored.source_object()}, stored.has_hit() ? Load(stored.hit()) : nullptr};
}

namespace {

Returned LoadReturned(const std::string& name, const v1::Value& value) {
  if (value.has_number()) return {name, value.number()};
  if (value.has_boolean()) return {name, value.boolean()};
  if (value.has_text()) return {name, value.text()};
  if (value.has_entity()) return {name, Returned::Entity{value.entity()}};
  if (value.has_point())
    return {name, Position{value.point().x(), value.point().y(), value.point().z()}};
  std::vector<Returned::Entity> entities;
  for (const std::string& id : value.entities().ids()) entities.push_back({id});
  return {name, std::move(entities)};
}

}  // namespace

Completion StoredValues::Load(const v1::Completion& stored) {
  if (!Require(v1::Ending_IsValid(stored.ending()) && v1::Reason_IsValid(stored.refusal().reason()),
               "one of its runs has an unknown ending"))
    return {};
  Completion completion{static_cast<Ending>(stored.ending())};
  if (stored.has_refusal()) {
    const v1::Refusal& refusal = stored.refusal();
    completion.refusal =
        Refusal{static_cast<Reason>(refusal.reason()), refusal.message(),
                Time(refusal.ready_at_us()), pack_.catalog.attributes.Find(refusal.attribute())};
  }
  for (const auto& [name, value] : stored.result())
    completion.result.push_back(LoadReturned(name, value));
  return completion;
}

Value StoredValues::Load(const internal::StoredValue& stored, std::optional<Type> type) {
  Value value = LoadAny(stored);
  Require(value == Value() || (type && HasType(value, *type)),
          "one of its values has the wrong type");
  return value;
}

Value StoredValues::LoadAny(const internal::StoredValue& stored) {
  if (stored.has_number()) return stored.number();
  if (stored.has_boolean()) return stored.boolean();
  if (stored.has_entity()) return EntityId{stored.entity()};
  if (stored.has_entities()) return Entities(stored.entities().serials());
  if (stored.has_point()) return Load(true, stored.point()).value_or(Position{});
  if (stored.has_text()) return stored.text();
  std::optional<Spec> spec = stored.has_spec() ? LoadTerms(stored.spec()) : std::nullopt;
  if (!spec) return {};
  if (stored.spec().duration_us() > 0) spec->duration = LoadTime(stored.spec().duration_us());
  if (stored.spec().period_us() > 0) spec->period = LoadTime(stored.spec().period_us());
  return std::make_shared<const Spec>(*std::move(spec));
}

std::vector<Value> StoredValues::LoadSnapshots(
    EffectId effect, const google::protobuf::RepeatedPtrField<internal::StoredValue>& stored) {
  const std::vector<Captures::Snapshot>& captures = pack_.effects[effect].captures.snapshots;
  std::vector<Value> snapshots;
  if (!Require(std::cmp_less_equal(stored.size(), captures.size()),
               "one of its effects has too many snapshots"))
    return snapshots;
  for (const internal::StoredValue& snapshot : stored)
    snapshots.push_back(Load(snapshot, captures[snapshots.size()].formula.type()));
  return snapshots;
}

std::vector<TagId> StoredValues::Tags(
    const google::protobuf::RepeatedPtrField<std::string>& names) {
  std::vector<TagId> tags;
  for (const std::string& name : names)
    tags.push_back(Find(pack_.catalog.tags, name).value_or(TagId{}));
  return tags;
}

}  // namespace arbiter::engine
