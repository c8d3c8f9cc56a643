// An entity is a few small tables of plain rows. Anyone can read them. Only WorldState changes
// them, which is how every change can be undone, indexed and stored.
//
// A pointer to a row lasts until the next change to its table. Rules call back into each other, so
// across any call that can run steps, hold the row's key and find it again.

#ifndef ARBITER_ENGINE_STATE_ENTITY_H_
#define ARBITER_ENGINE_STATE_ENTITY_H_

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/pack/pack.h"
#include "engine/values/ids.h"
#include "engine/values/refusal.h"
#include "engine/values/time.h"
#include "engine/values/value.h"

namespace arbiter::engine {

struct Timer {
  ClockId clock = ClockId::kWorld;
  Time due{};
  uint64_t order = 0;  // Of scheduling, which breaks ties.

  bool operator==(const Timer&) const = default;
};

struct AttributeValue {
  AttributeId key{};
  double base = 0;
  double current = 0;
  // The last values of the bounds' formulas.
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();

  // If the bounds cross, `min` wins.
  double Bounded(double value) const { return std::max(min, std::min(value, max)); }
};

// There is a row for each tag that is held, and for each of its parents.
struct TagCount {
  TagId key{};
  uint32_t held = 0;   // This very tag, from all causes.
  uint32_t loose = 0;  // The part of `held` that was given by hand.
  uint32_t total = 0;  // `held`, plus that of every tag below.
};

// A lasting effect on an entity, or any effect while it is being applied.
struct ActiveEffect {
  Handle key = Handle::kNone;
  EffectId effect{};
  EntityId source = EntityId::kNone;
  double level = 1;
  uint32_t stacks = 1;
  bool inhibited = false;
  Time duration{};
  Time period{};
  std::optional<Timer> expiry;
  std::optional<Timer> tick;
  CallerValues values;
  std::vector<Value> snapshots;
  // For lasting modifiers: the last value of each, for one stack.
  absl::InlinedVector<double, 2> magnitudes;
};

struct Grant {
  Handle key = Handle::kNone;
  AbilityId ability{};
  double level = 1;
  Handle effect = Handle::kNone;  // The active effect that it comes and goes with.
};

// What came with the gameplay event that triggered an ability.
struct EventPayload {
  EntityId source = EntityId::kNone;
  EntityId target = EntityId::kNone;
  double amount = 0;
  CallerValues values;
};

// One run of an ability. It ends when no branch is left.
struct Run {
  struct Branch {
    StepIndex step = 0;  // The wait that it is at.
    Timer wake;

    bool operator==(const Branch&) const = default;
  };

  Handle key = Handle::kNone;
  const Pack* pack = nullptr;  // The pack that `ability`, steps and variable slots refer to.
  AbilityId ability{};
  double level = 1;
  EntityList targets;
  EventPayload event;
  std::vector<Value> variables;
  absl::InlinedVector<Branch, 1> branches;
  RequestId request = 0;  // The one that caused it.
  // Set if that request waits for this run: how the request ends, unless this run ends worse.
  std::optional<Completion> awaited;

  const Ability& def() const { return pack->abilities[ability]; }
};

// Rows in order of key. For handles, that is oldest first.
template <typename Row>
class Rows {
 public:
  using Key = decltype(Row::key);

  const Row* Find(Key key) const {
    const auto row = std::ranges::lower_bound(rows_, key, {}, &Row::key);
    return row != rows_.end() && row->key == key ? &*row : nullptr;
  }

  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }
  size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }

  // The keys of the rows that pass `test`, for a loop that changes the table.
  template <typename Test>
  absl::InlinedVector<Key, 4> KeysWhere(Test test) const {
    absl::InlinedVector<Key, 4> keys;
    for (const Row& row : rows_) {
      if (test(row)) keys.push_back(row.key);
    }
    return keys;
  }

 private:
  friend class WorldState;

  // Puts `row` at `key`, or removes what is there if `row` is empty. Returns what was there.
  std::optional<Row> Exchange(Key key, std::optional<Row>&& row) {
    const auto at = std::ranges::lower_bound(rows_, key, {}, &Row::key);
    if (at == rows_.end() || at->key != key) {
      if (row) rows_.insert(at, *std::move(row));
      return std::nullopt;
    }
    std::optional<Row> before = std::move(*at);
    if (row) {
      *at = *std::move(row);
    } else {
      rows_.erase(at);
    }
    return before;
  }

  std::vector<Row> rows_;
};

struct Placement {
  std::optional<Position> position;
  // An entity that has left the world is frozen, and kept only while something has it as its
  // source.
  std::optional<Time> departed_at;
};

class Entity {
 public:
  Entity(EntityId id, std::string name, std::optional<ArchetypeId> archetype)
      : id_(id), name_(std::move(name)), archetype_(archetype) {}

  EntityId id() const { return id_; }
  // What callers know it by.
  const std::string& name() const { return name_; }
  std::optional<ArchetypeId> archetype() const { return archetype_; }
  const Placement& placement() const { return placement_; }
  bool departed() const { return placement_.departed_at.has_value(); }

  const Rows<AttributeValue>& attributes() const { return rows<AttributeValue>(); }
  const Rows<TagCount>& tags() const { return rows<TagCount>(); }
  const Rows<ActiveEffect>& effects() const { return rows<ActiveEffect>(); }
  const Rows<Grant>& grants() const { return rows<Grant>(); }
  const Rows<Run>& runs() const { return rows<Run>(); }

  template <typename Row>
  const Rows<Row>& rows() const {
    return std::get<Rows<Row>>(tables_);
  }

  // Whether it holds `tag` or one below it.
  bool Has(TagId tag) const { return tags().Find(tag) != nullptr; }
  // Whether it holds the tag of one of the ability's `tag_present` triggers.
  bool HoldsTriggerOf(const Ability& ability) const {
    return std::ranges::any_of(ability.triggers, [&](const Trigger& trigger) {
      return trigger.kind == Trigger::Kind::kTagPresent && Has(trigger.tag);
    });
  }
  bool Granted(AbilityId ability) const {
    return std::ranges::find(grants(), ability, &Grant::ability) != grants().end();
  }

 private:
  friend class WorldState;

  EntityId id_;
  std::string name_;
  std::optional<ArchetypeId> archetype_;
  Placement placement_;
  std::tuple<Rows<AttributeValue>, Rows<TagCount>, Rows<ActiveEffect>, Rows<Grant>, Rows<Run>>
      tables_;

  uint32_t sourced_ = 0;  // How many effects and runs on other entities have it as their source.
  bool unsaved_ = false;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STATE_ENTITY_H_
