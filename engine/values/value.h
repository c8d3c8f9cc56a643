// What formulas compute with.

#ifndef ARBITER_ENGINE_VALUES_VALUE_H_
#define ARBITER_ENGINE_VALUES_VALUE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/values/ids.h"
#include "engine/values/position.h"
#include "engine/values/time.h"

namespace arbiter::engine {

using EntityList = absl::InlinedVector<EntityId, 2>;

// Sorts a list, and drops its repeats.
void MakeSet(EntityList& list);

struct Spec;
using SharedSpec = std::shared_ptr<const Spec>;

// Empty for a variable that is not bound, or whose formula failed.
using Value = std::variant<std::monostate, double, bool, EntityId, EntityList, Position,
                           std::string, SharedSpec>;

inline constexpr size_t kMaxTextBytes = 4096;

struct CallerValue {
  std::string name;
  double value = 0;
};

// In order of name.
using CallerValues = std::vector<CallerValue>;

// One hit from a collision trace by the game server.
struct Hit {
  EntityId entity = EntityId::kNone;  // None for scenery.
  std::optional<Position> location;
  std::optional<Position> normal;
  std::string part;
};

using SharedHit = std::shared_ptr<const Hit>;

// What an activation, a press or an event is aimed at.
struct Aim {
  EntityList targets;
  std::vector<SharedHit> hits;

  bool empty() const { return targets.empty() && hits.empty(); }
};

// What led to an effect, an ability or a cue. An instigator or causer of kNone means the source.
struct Context {
  EntityId instigator = EntityId::kNone;
  EntityId causer = EntityId::kNone;
  EntityId source_object = EntityId::kNone;
  SharedHit hit;

  bool operator==(const Context&) const = default;

  // A copy in which an unset instigator or causer is replaced by `source`.
  Context From(EntityId source) const {
    return {instigator == EntityId::kNone ? source : instigator,
            causer == EntityId::kNone ? source : causer, source_object, hit};
  }
};

inline const Context kNoContext;

// What a spec adds to its effect's own tags.
struct ExtraTags {
  std::vector<TagId> tags;
  std::vector<TagId> grants_tags;
};

// An effect with all that its caller supplies.
struct Spec {
  EffectId effect{};
  EntityId source = EntityId::kNone;
  double level = 1;
  CallerValues values;
  Context context;
  // If set, these two override the effect's own duration and period.
  std::optional<Time> duration;
  std::optional<Time> period;
  uint32_t stacks = 1;
  std::shared_ptr<const ExtraTags> extra;
  RowRef parent;  // The effect or run that the effect ends with. Unset in a stored spec.
  // Snapshots taken when the spec was made. Empty entries are taken at application.
  std::vector<Value> snapshots;
  Handle giver = Handle::kNone;  // The ability set grant that applies this spec, if any.

  // Sets a value, or replaces it.
  void SetValue(const std::string& name, double value);
  void AddTags(const ExtraTags& more);
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_VALUE_H_
