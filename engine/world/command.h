// What a caller can ask of a world. command.proto explains each. Content has been looked up and
// numbers are finite; entities still go by name, since they can come and go within one command.
//
// A command refers to its caller's strings, and does not own them.

#ifndef ARBITER_ENGINE_WORLD_COMMAND_H_
#define ARBITER_ENGINE_WORLD_COMMAND_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/pack/pack.h"
#include "engine/values/time.h"
#include "engine/values/value.h"

namespace arbiter::engine {

struct ActivateCommand {
  std::string_view entity;
  AbilityId ability{};
  absl::InlinedVector<std::string_view, 2> targets;
};

struct CancelCommand {
  std::string_view entity;
  AbilityId ability{};
};

struct ApplyCommand {
  EffectId effect{};
  std::string_view target;
  std::string_view source;
  double level = 1;
  CallerValues values;
};

struct RemoveCommand {
  EffectId effect{};
  std::string_view target;
  std::optional<uint32_t> stacks;
};

struct SendCommand {
  TagId event{};
  std::string_view target;
  std::string_view source;
  double amount = 0;
  CallerValues values;
};

struct LooseTagCommand {
  std::string_view entity;
  TagId tag{};
  bool add = true;
};

struct SetCommand {
  std::string_view entity;
  AttributeId attribute{};
  double base = 0;
};

struct MoveCommand {
  std::vector<std::pair<std::string_view, Position>> positions;
};

struct SpawnCommand {
  std::string_view entity;
  std::optional<ArchetypeId> archetype;
  std::optional<Position> position;
  Archetype extras;
};

struct DespawnCommand {
  std::string_view entity;
};

// A command that can be part of an atomic group.
using Action =
    std::variant<ActivateCommand, CancelCommand, ApplyCommand, RemoveCommand, SendCommand,
                 LooseTagCommand, SetCommand, MoveCommand, SpawnCommand, DespawnCommand>;

struct AtomicCommand {
  std::vector<Action> actions;
};

struct AdvanceCommand {
  Time by{};
};

using Command = std::variant<Action, AtomicCommand, AdvanceCommand>;

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WORLD_COMMAND_H_
