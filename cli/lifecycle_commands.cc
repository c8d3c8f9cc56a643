#include "cli/lifecycle_commands.h"

#include <memory>
#include <string>

#include "cli/arguments.h"
#include "cli/live/archives.h"
#include "cli/live/packs.h"
#include "engine/host/options.h"
#include "services/runtime/posix/loopback.h"

namespace arbiter::cli {
namespace {

using Stub = GatewayCaller::Stub;

std::shared_ptr<std::string> FileArgument(Flags& flags, const std::string& help) {
  auto path = std::make_shared<std::string>();
  flags.app().add_option("FILE", *path, help)->required();
  return path;
}

Runner ListPacks(Flags& flags) {
  return WithCaller(
      flags, [](const GatewayCaller& caller) { return Done(caller.List(&Stub::ListPacks, {})); });
}

Runner Diff(Flags& flags) {
  struct Options {
    std::string before;
    std::string after;
    bool json = false;
    Remote remote{Loopback(kDefaultPort).ToString()};
  };
  auto options = std::make_shared<Options>();
  Argument(flags, "OLD", options->before, "A file or a folder, or a published pack's name or ID");
  Argument(flags, "NEW", options->after, "The same");
  flags.Switch("json", options->json, "Print the differences as JSON");
  RemoteFlags(flags, options->remote, "The gateway");
  return [=] {
    return Done(ShowDiff(options->before, options->after, options->json,
                         [&] { return Connect(options->remote); }));
  };
}

std::shared_ptr<v1::UpgradeWorldRequest> UpgradeArguments(Flags& flags, const std::string& help) {
  auto request = std::make_shared<v1::UpgradeWorldRequest>();
  Argument(flags, "WORLD", *request->mutable_world(), help);
  flags.app().add_flag_callback(
      "--dry-run", [request] { request->set_dry_run(true); }, "Only say what would happen");
  return request;
}

Runner Upgrade(Flags& flags) {
  const auto request = UpgradeArguments(flags, "The world's ID, or the start of IDs and then *");
  auto from = std::make_shared<std::string>();
  Argument(flags, "PACK", *request->mutable_pack(), "A published pack's name or ID");
  Argument(flags, "--from", *from, "With *: only the worlds that have this pack");
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(UpgradeWorlds(caller, *request, *from));
  });
}

Runner Rollback(Flags& flags) {
  const auto request = UpgradeArguments(flags, "The world's ID");
  return WithCaller(flags,
                    [=](const GatewayCaller& caller) { return Done(RollBack(caller, *request)); });
}

template <bool kOfEntity>
Runner Export(Flags& flags) {
  auto request = std::make_shared<v1::ExportRequest>();
  WorldArgument(flags, *request->mutable_world());
  if (kOfEntity) {
    EntityArgument(flags, *request->mutable_entity());
  } else {
    flags.app().add_flag_callback(
        "--journal", [request] { request->set_with_journal(true); },
        "Add the journal that it keeps, for `arbiter replay`");
  }
  const auto path = FileArgument(flags, "A new file to write");
  return WithCaller(flags, [=](const GatewayCaller& caller) -> Exit {
    if (kOfEntity && request->entity().empty())
      return absl::InvalidArgumentError("entity: is required");
    return Done(ExportToFile(caller, *request, *path));
  });
}

template <bool kOfEntity>
Runner Import(Flags& flags) {
  auto request = std::make_shared<v1::ImportRequest>();
  WorldArgument(flags, *request->mutable_world());
  const auto path = FileArgument(flags, "An export");
  if (kOfEntity) {
    Argument(flags, "--id", *request->mutable_entity(),
             "Its ID. The default is the one that it had");
    PositionOption(flags, [request] { return request->mutable_position(); });
  }
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(ImportFromFile(caller, *request, *path, kOfEntity));
  });
}

Runner Locate(Flags& flags) {
  auto request = std::make_shared<v1::LocateEntityRequest>();
  EntityArgument(flags, *request->mutable_entity());
  return WithCaller(flags, [=](const GatewayCaller& caller) {
    return Done(caller.Show(&Stub::LocateEntity, *request));
  });
}

Runner Replay(Flags& flags) {
  auto files =
      std::make_shared<ReplayFiles>(ReplayFiles{.work_budget = engine::BudgetLimits().work});
  flags.app().add_option("FILE", files->path, "An export of a world, with its journal")->required();
  flags.app()
      .add_option("--from", files->from, "An earlier export to start from")
      ->type_name("FILE");
  flags.app()
      .add_option("--explain", files->explain, "Print a trace of the requests whose IDs start so")
      ->type_name("ID");
  flags.Count("work-budget", files->work_budget, 1000, 1'000'000'000, "As the resolvers had it");
  return [files] { return Done(ReplayFile(*files)); };
}

}  // namespace

void AddLifecycleCommands(CLI::App& app, Subcommands& subcommands) {
  CLI::App& pack = *app.get_subcommand("pack");
  subcommands.Add(pack, "list", ListPacks, "Print what has been published, newest first");
  subcommands.Add(pack, "diff", Diff,
                  "Print how two versions differ, and what could block an upgrade");
  CLI::App& world = *app.get_subcommand("world");
  subcommands.Add(world, "upgrade", Upgrade, "Give live worlds another version of their pack");
  subcommands.Add(world, "rollback", Rollback, "Give a world the pack that it had before");
  subcommands.Add(world, "export", Export<false>, "Copy a world to a file");
  subcommands.Add(world, "import", Import<false>, "Create a world from such a file");
  CLI::App& entity = *app.get_subcommand("entity");
  subcommands.Add(entity, "locate", Locate, "Print where a character is");
  subcommands.Add(entity, "export", Export<true>, "Copy an entity to a file");
  subcommands.Add(entity, "import", Import<true>, "Create an entity from such a file");
  subcommands.Add(app, "replay", Replay, "Run an exported journal again, and check the result");
}

}  // namespace arbiter::cli
