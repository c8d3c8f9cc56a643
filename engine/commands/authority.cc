#include "engine/commands/authority.h"

#include <optional>
#include <variant>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/commands/parse_command.h"
#include "engine/rules/abilities/checks.h"
#include "protocol/player_commands.h"

namespace arbiter::engine {
namespace {

class Authorizer {
 public:
  Authorizer(const WorldState& state, std::string_view player)
      : state_(state), pack_(state.pack()), player_(player) {}

  absl::Status operator()(const ActivateCommand& command) const {
    ABSL_RETURN_IF_ERROR(RequireOwn(state_, "activate.entity", command.entity, player_));
    const std::optional<AbilityId> ability = command.query.ability;
    if (!ability || PlayerMayStart(pack_, *state_.FindPresent(command.entity), *ability))
      return absl::OkStatus();
    return Denied("activate.ability", NotForPlayers(pack_, *ability, "start").message);
  }

  absl::Status operator()(const CancelCommand& command) const {
    ABSL_RETURN_IF_ERROR(RequireOwn(state_, "cancel.entity", command.entity, player_));
    const std::optional<AbilityId> ability = command.query.ability;
    if (!ability || pack_.abilities[*ability].PlayerCanCancel()) return absl::OkStatus();
    return Denied("cancel.ability", NotForPlayers(pack_, *ability, "cancel").message);
  }

  absl::Status operator()(const InputCommand& command) const {
    return RequireOwn(state_, "input.entity", command.entity, player_);
  }

  absl::Status operator()(const SendTargetsCommand& command) const {
    return RequireOwn(state_, "send_targets.entity", command.entity, player_);
  }

  absl::Status operator()(const SendCommand& command) const {
    ABSL_RETURN_IF_ERROR(RequireOwn(state_, "send.target", command.target, player_));
    if (pack_.catalog.tags.FirstMatch({command.event}, pack_.player_events))
      return absl::OkStatus();
    return Denied("send.event", absl::StrCat(pack_.Name(command.event),
                                             " is not among the pack's player_events"));
  }

  // The rules decide whose containers the entity may reach, and refuse the command otherwise.
  absl::Status operator()(const ItemCommand& command) const {
    return RequireOwn(state_, "entity", command.entity, player_);
  }

  absl::Status operator()(const SimpleCommand& action) const { return std::visit(*this, action); }

  absl::Status operator()(const AtomicCommand& group) const {
    for (const SimpleCommand& action : group.actions) ABSL_RETURN_IF_ERROR((*this)(action));
    return absl::OkStatus();
  }

  absl::Status operator()(const auto&) const {
    return Denied("command", "a player cannot give this");
  }

 private:
  const WorldState& state_;
  const Pack& pack_;
  std::string_view player_;
};

}  // namespace

absl::StatusOr<Command> AcceptCommand(const v1::Command& message, const WorldState& state,
                                      std::string_view player) {
  if (player.empty()) return ParseCommand(message, state.pack());
  ABSL_RETURN_IF_ERROR(CheckPlayerCommand(message));
  ABSL_ASSIGN_OR_RETURN(Command command, ParseCommand(message, state.pack()));
  ABSL_RETURN_IF_ERROR(std::visit(Authorizer(state, player), command));
  return command;
}

absl::Status RequireOwn(const WorldState& state, std::string_view field, std::string_view entity,
                        std::string_view player) {
  const Entity* found = state.FindPresent(entity);
  if (found != nullptr && found->placement().player == player &&
      found->placement().VisibleTo(player))
    return absl::OkStatus();
  return Denied(field, absl::StrCat("this player has no entity ", Quoted(entity), " in the world"));
}

}  // namespace arbiter::engine
