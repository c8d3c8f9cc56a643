#include "cli/live_commands.h"

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "cli/arguments.h"
#include "cli/live/gateway_caller.h"
#include "common/names.h"
#include "engine/compiler/pack/inspect.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/util/time_util.h"
#include "protocol/homes.h"

namespace arbiter::cli {
namespace {

using Stub = GatewayCaller::Stub;

// CLI11's own lists would take an ID such as [bot] for a list of one.
CLI::Option* Repeated(Flags& flags, const std::string& name, const Take& take,
                      const std::string& help) {
  return Argument(flags, name, take, help + ". Can be repeated")->trigger_on_parse();
}

// CLI11 would read 010 as octal.
template <typename T>
T Whole(const std::string& name, const std::string& text, T least) {
  T number = 0;
  if (absl::SimpleAtoi(text, &number) && number >= least) return number;
  throw CLI::ValidationError(name, absl::StrCat("expected a whole number from ", least, " to ",
                                                std::numeric_limits<T>::max()));
}

Runner CreateWorld(Flags& flags) {
  auto request = std::make_shared<v1::CreateWorldRequest>();
  WorldArgument(flags, *request->mutable_world());
  Argument(flags, "PACK", *request->mutable_pack(), "A published pack's name or ID");
  Argument(flags, "--experience", *request->mutable_experience(), "An experience to start");
  flags.app().add_flag_callback(
      "--manual-clock", [request] { request->set_clock(v1::CLOCK_MANUAL); },
      "Its time passes only by `arbiter advance`");
  Argument(
      flags, "--date",
      [request](const std::string& text) {
        const absl::StatusOr<Micros> date = engine::ReadDate(text);
        if (!date.ok()) throw CLI::ValidationError("--date", std::string(date.status().message()));
        *request->mutable_date() =
            google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(date->count());
      },
      "The date that a manual clock starts at, as in 2027-03-28T04:00:00+02:00. The default is "
      "now");
  TimeArgument(
      flags, "--expire-after", [request] { return request->mutable_expire_after(); },
      "Delete it after so long without a command or a watcher");
  flags.app().add_flag_callback(
      "--record", [request] { request->set_record(true); },
      "Keep its whole journal, for `arbiter replay`");
  Argument(
      flags, "--seed",
      [request](const std::string& text) {
        request->mutable_seed()->set_value(Whole<uint64_t>("--seed", text, 0));
      },
      "What its rolls derive from. The default is random");
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.Show(&Stub::CreateWorld, *request));
  });
}

Runner ListWorlds(Flags& flags) {
  auto request = std::make_shared<v1::ListWorldsRequest>();
  Argument(flags, "--prefix", *request->mutable_prefix(), "Only the IDs that start with this");
  flags.app().add_flag_callback(
      "--homes", [request] { request->set_with_homes(true); }, "Characters' homes too");
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.List(&Stub::ListWorlds, *request));
  });
}

Runner ShowWorld(Flags& flags) {
  auto request = std::make_shared<v1::GetWorldRequest>();
  WorldArgument(flags, *request->mutable_world());
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.Show(&Stub::GetWorld, *request));
  });
}

Runner DeleteWorld(Flags& flags) {
  auto request = std::make_shared<v1::DeleteWorldRequest>();
  flags.app().add_flag_callback(
      "--force", [request] { request->set_force(true); },
      "Even with characters in it, who are then lost");
  WorldArgument(flags, *request->mutable_world());
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.Show(&Stub::DeleteWorld, *request));
  });
}

Runner ListEntities(Flags& flags) {
  auto request = std::make_shared<v1::ListEntitiesRequest>();
  WorldArgument(flags, *request->mutable_world());
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.List(&Stub::ListEntities, *request));
  });
}

Runner ShowEntity(Flags& flags) {
  auto request = std::make_shared<v1::GetEntityRequest>();
  WorldArgument(flags, *request->mutable_world());
  EntityArgument(flags, *request->mutable_entity());
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.Show(&Stub::GetEntity, *request));
  });
}

Runner CreateCharacter(Flags& flags) {
  auto request = std::make_shared<v1::CreateCharacterRequest>();
  v1::Spawn& spawn = *request->mutable_spawn();
  Argument(flags, "ID", *spawn.mutable_entity(), "The character's ID");
  Argument(flags, "PACK", *request->mutable_pack(), "A published pack's name or ID");
  Argument(flags, "ARCHETYPE", *spawn.mutable_archetype(), "What it starts with")->required(false);
  Argument(flags, "--player", *spawn.mutable_player(),
           "The subject of the player that it belongs to");
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.Show(&Stub::CreateCharacter, *request));
  });
}

Runner ShowCharacter(Flags& flags) {
  auto request = std::make_shared<v1::GetCharacterRequest>();
  Argument(flags, "ID", *request->mutable_character(), "The character's ID");
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.Show(&Stub::GetCharacter, *request));
  });
}

Runner Evaluate(Flags& flags) {
  auto request = std::make_shared<v1::EvaluateRequest>();
  WorldArgument(flags, *request->mutable_world());
  Argument(flags, "FORMULA", *request->add_formulas(), "Entities are named by their IDs");
  return WithCaller(flags, [=](const GatewayCaller& caller) -> Exit {
    ABSL_ASSIGN_OR_RETURN(const v1::EvaluateResponse response,
                          caller.Call(&Stub::Evaluate, *request));
    for (const v1::Value& value : response.values()) {
      if (value.has_error()) return absl::InvalidArgumentError(value.error());
    }
    return Done(caller.Print(response));
  });
}

Runner Watch(Flags& flags) {
  auto request = std::make_shared<v1::WatchRequest>();
  WorldArgument(flags, *request->add_worlds());
  Repeated(
      flags, "--entity",
      [=](const std::string& id) { request->mutable_interest()->add_entities(id); },
      "Show only this entity");
  flags.app().add_flag_callback(
      "--no-positions", [request] { request->set_omit_positions(true); }, "Leave movement out");
  return WithCaller(flags,
                    [=](const GatewayCaller& caller) { return Done(caller.Watch(*request)); });
}

// Completes a request once the arguments are parsed.
using Finish = std::function<absl::Status(const GatewayCaller&, v1::ExecuteRequest&)>;

enum class Addressee : uint8_t { kWorld, kCharacter, kImplied };

// A script's unset variable must not turn a safeguard off.
Take NotEmpty(const std::string& name, std::string& value) {
  return [name, &value](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name, "is empty");
    value = text;
  };
}

// Declares the flags that every command has. `Arguments` binds the command's own flags.
template <Finish (*Arguments)(Flags&, v1::Command&), Addressee kTo = Addressee::kWorld>
Runner Command(Flags& flags) {
  auto request = std::make_shared<v1::ExecuteRequest>();
  if (kTo == Addressee::kWorld) WorldArgument(flags, *request->mutable_world());
  if (kTo == Addressee::kCharacter) {
    Argument(flags, "ID", *request->mutable_character(), "The character's ID");
    Argument(flags, "--receipt", NotEmpty("--receipt", *request->mutable_receipt()),
             "Makes it happen once, however often it is sent in 90 days");
  }
  const Finish finish = Arguments(flags, *request->mutable_command());
  Argument(flags, "--request-key", *request->mutable_key(), "Makes it safe to send again");
  Argument(flags, "--as-player", *request->mutable_as_player(), "Check it as this player's");
  flags.app().add_flag_callback(
      "--explain", [request] { request->set_explain(true); }, "Print a trace");
  flags.app().add_flag_callback(
      "--dry-run", [request] { request->set_dry_run(true); }, "Change nothing");
  return WithCaller(flags, [=](const GatewayCaller& caller) -> Exit {
    if (finish != nullptr) ABSL_RETURN_IF_ERROR(finish(caller, *request));
    return Done(caller.Execute(*request));
  });
}

Finish Spawn(Flags& flags, v1::Command& command) {
  v1::Spawn& spawn = *command.mutable_spawn();
  EntityArgument(flags, *spawn.mutable_entity());
  Argument(flags, "ARCHETYPE", *spawn.mutable_archetype(), "What it starts with")->required(false);
  Argument(flags, "--player", *spawn.mutable_player(),
           "The subject of the player that it belongs to");
  Argument(flags, "--owner", *spawn.mutable_owner(), "The entity that it belongs to");
  flags.app().add_option_function<uint32_t>(
      "--team", [&spawn](uint32_t team) { spawn.mutable_team()->set_value(team); },
      "Its team's number");
  PositionOption(flags, [&spawn] { return spawn.mutable_position(); });
  return nullptr;
}

Finish Despawn(Flags& flags, v1::Command& command) {
  EntityArgument(flags, *command.mutable_despawn()->mutable_entity());
  return nullptr;
}

Finish Transfer(Flags& flags, v1::Command& command) {
  v1::Transfer& transfer = *command.mutable_transfer();
  EntityArgument(flags, *transfer.mutable_entity());
  Argument(flags, "TO", *transfer.mutable_to(), "The ID of the world that it goes to");
  PositionOption(flags, [&transfer] { return transfer.mutable_position(); });
  return nullptr;
}

Finish Park(Flags& flags, v1::Command& command) {
  EntityArgument(flags, *command.mutable_park()->mutable_entity());
  return nullptr;
}

Finish Resume(Flags& flags, v1::Command& command) {
  Transfer(flags, command);
  return [](const GatewayCaller&, v1::ExecuteRequest& request) {
    request.set_world(HomeOf(request.command().transfer().entity()));
    return absl::OkStatus();
  };
}

Finish Activate(Flags& flags, v1::Command& command) {
  v1::Activate& activate = *command.mutable_activate();
  auto parameters = std::make_shared<std::vector<std::string>>();
  EntityArgument(flags, *activate.mutable_entity());
  Argument(flags, "ABILITY", *activate.mutable_ability(), "The ability's name");
  Repeated(
      flags, "--target", [&activate](const std::string& id) { activate.add_targets(id); },
      "An entity's ID");
  Repeated(
      flags, "--parameter", [=](const std::string& text) { parameters->push_back(text); },
      "One of the ability's")
      ->type_name("NAME=FORMULA");
  return [=, &activate](const GatewayCaller& caller, v1::ExecuteRequest& request) -> absl::Status {
    for (const std::string& parameter : *parameters) {
      const std::pair<std::string, std::string> parts =
          absl::StrSplit(parameter, absl::MaxSplits('=', 1));
      const absl::StatusOr<v1::Value> value =
          parts.second.empty() ? absl::InvalidArgumentError("expected NAME=FORMULA")
                               : caller.ValueOf(request.world(), parts.second);
      ABSL_RETURN_IF_ERROR(value.status()).SetPrepend()
          << "--parameter " << Quoted(parameter) << ": ";
      (*activate.mutable_parameters())[parts.first] = *value;
    }
    return absl::OkStatus();
  };
}

Finish Apply(Flags& flags, v1::Command& command) {
  v1::Apply& apply = *command.mutable_apply();
  EntityArgument(flags, *apply.mutable_target());
  Argument(flags, "EFFECT", *apply.mutable_effect(), "The effect's name");
  Argument(flags, "--source", *apply.mutable_source(), "The entity that it is from");
  flags.app().add_option_function<double>(
      "--level", [&apply](double level) { apply.mutable_level()->set_value(level); },
      "The default is 1");
  return nullptr;
}

Finish GiveToCharacter(Flags& flags, v1::Command& command) {
  v1::AddItems& add = *command.mutable_add_items();
  Argument(flags, "ITEM", *add.mutable_item(), "The item's name");
  const auto parse_count = [&add](const std::string& text) {
    add.mutable_count()->set_value(Whole<uint32_t>("COUNT", text, 1));
  };
  Argument(flags, "COUNT", parse_count, "The default is 1")->required(false);
  Argument(flags, "--container", *add.mutable_container(), "The default is any but equipment");
  return nullptr;
}

Finish Give(Flags& flags, v1::Command& command) {
  EntityArgument(flags, *command.mutable_add_items()->mutable_entity());
  return GiveToCharacter(flags, command);
}

Finish Advance(Flags& flags, v1::Command& command) {
  TimeArgument(
      flags, "TIME", [&command] { return command.mutable_advance()->mutable_by(); },
      "Such as 1.5s");
  return nullptr;
}

Finish AnyCommand(Flags& flags, v1::Command& command) {
  auto json = std::make_shared<std::string>();
  Argument(flags, "COMMAND", *json, R"(As JSON, such as {"despawn": {"entity": "orc"}})");
  return [json, &command](const GatewayCaller&, v1::ExecuteRequest&) -> absl::Status {
    ABSL_RETURN_IF_ERROR(google::protobuf::json::JsonStringToMessage(*json, &command)).SetPrepend()
        << "COMMAND is not a command in JSON: ";
    return absl::OkStatus();
  };
}

}  // namespace

void AddLiveCommands(CLI::App& app, Subcommands& subcommands) {
  CLI::App& world = *app.add_subcommand("world", "Manage worlds")->require_subcommand(1);
  subcommands.Add(world, "create", CreateWorld, "Create a world");
  subcommands.Add(world, "list", ListWorlds, "Print worlds' IDs");
  subcommands.Add(world, "show", ShowWorld, "Print a world's time, size and pack");
  subcommands.Add(world, "delete", DeleteWorld, "Delete a world, and all that is in it");
  CLI::App& entity = *app.add_subcommand("entity", "Manage entities")->require_subcommand(1);
  subcommands.Add(entity, "spawn", Command<Spawn>, "Create an entity");
  subcommands.Add(entity, "list", ListEntities, "Print a line for each entity");
  subcommands.Add(entity, "show", ShowEntity, "Print an entity's state and items");
  subcommands.Add(entity, "despawn", Command<Despawn>, "Remove an entity");
  subcommands.Add(entity, "transfer", Command<Transfer>, "Move an entity to another world");
  subcommands.Add(entity, "park", Command<Park>, "Log a character out: move it to its home");
  subcommands.Add(entity, "resume", Command<Resume, Addressee::kImplied>,
                  "Log it in: move it from its home to a world");
  CLI::App& character =
      *app.add_subcommand("character", "Act on a character, wherever it is")->require_subcommand(1);
  subcommands.Add(character, "create", CreateCharacter, "Create a character, parked at its home");
  subcommands.Add(character, "show", ShowCharacter, "Print its state, items, inbox and receipts");
  subcommands.Add(character, "give", Command<GiveToCharacter, Addressee::kCharacter>,
                  "Create items for it. Those that do not fit wait in its inbox");
  subcommands.Add(character, "execute", Command<AnyCommand, Addressee::kCharacter>,
                  "Run any command of the API");

  subcommands.Add(app, "activate", Command<Activate>, "Start an entity's ability");
  subcommands.Add(app, "apply", Command<Apply>, "Apply an effect to an entity");
  subcommands.Add(app, "give", Command<Give>, "Create items for an entity");
  subcommands.Add(app, "advance", Command<Advance>, "Move a manual clock on");
  subcommands.Add(app, "execute", Command<AnyCommand>, "Run any command of the API");
  subcommands.Add(app, "evaluate", Evaluate, "Print a formula's value");
  subcommands.Add(app, "watch", Watch, "Print a world's events as they happen");
}

}  // namespace arbiter::cli
