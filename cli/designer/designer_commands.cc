#include "cli/designer/designer_commands.h"

#include <iostream>
#include <memory>
#include <string>

#include "cli/designer/subcommands.h"
#include "cli/schema/json_schema.h"

namespace arbiter::cli {
namespace {

Runner DeclareInit(Flags& flags) {
  auto options = std::make_shared<InitOptions>();
  flags.app()
      .add_option("FOLDER", options->folder,
                  "Where to write it. Given an Unreal project, it writes a subfolder")
      ->capture_default_str();
  flags
      .Value("unreal", options->unreal,
             "An Unreal project whose tags, curves and attributes to import")
      ->type_name("DIR");
  return [options] { return Init(*options); };
}

Runner DeclareSchema(Flags& flags) {
  auto kind = std::make_shared<std::string>();
  flags.app()
      .add_option("KIND", *kind, "Of file")
      ->required()
      ->check(CLI::IsMember({"pack", "scenario"}));
  return [kind]() -> Exit {
    std::cout << (*kind == "pack" ? PackSchema() : ScenarioSchema());
    return 0;
  };
}

Runner DeclareCheck(Flags& flags) {
  auto options = std::make_shared<CheckOptions>();
  flags.app().add_option("PACK", options->pack, "A file or a folder")->required();
  flags.Switch("json", options->json, "Print the counts, errors and warnings as JSON");
  flags.Switch("strict", options->strict, "Fail if there is a warning");
  return [options] { return Check(*options); };
}

Runner DeclareGenerate(Flags& flags) {
  auto options = std::make_shared<GenerateOptions>();
  flags.app().add_option("PACK", options->pack, "A file or a folder")->required();
  flags.Value("language", options->language, "Of the client")
      ->required()
      ->check(CLI::IsMember({"csharp", "typescript", "cpp"}));
  flags.Value("namespace", options->space,
              "For C# and C++, such as My.Game. The default is the pack's name");
  flags.Switch("for-players", options->for_players,
               "Leave out content that is not listed, or that only servers may see");
  return [options] { return Generate(*options); };
}

Runner DeclareBundle(Flags& flags) {
  auto options = std::make_shared<BundleOptions>();
  flags.app().add_option("PACK", options->pack, "A file or a folder")->required();
  flags.app().add_option("FILE", options->file, "The file to write")->required();
  flags.Value("name", options->name,
              "The name that it is published under. The default is that of the folder or file");
  return [options] { return Bundle(*options); };
}

Runner DeclareTest(Flags& flags, const DeclareRemote& declare_remote) {
  auto options = std::make_shared<TestOptions>();
  flags.app()
      .add_option("PATH", options->paths, "*.test.yaml files, or folders to search")
      ->required();
  flags.Value("filter", options->filter,
              "Run only the cases with this in their names, or in their files' names");
  flags.Value("junit", options->junit, "A file to write the results to, as JUnit XML")
      ->type_name("FILE");
  flags.Switch("explain", options->explain, "Print a trace of each command");
  if (declare_remote != nullptr) options->open_remote = declare_remote(flags);
  return [options] { return Test(*options); };
}

Runner DeclareSimulate(Flags& flags) {
  auto options = std::make_shared<SimulateOptions>();
  flags.app().add_option("SCENARIO", options->scenario, "A *.test.yaml file")->required();
  flags
      .Value("case", options->cases,
             "The case to play, if the file has several. Repeat it, or use *, to compare cases")
      ->allow_extra_args(false)
      ->default_str("");
  flags
      .Value("against", options->against,
             "An earlier version of the pack, to compare with. Repeat it for more")
      ->allow_extra_args(false)
      ->default_str("");
  flags.Count("runs", options->runs, 1, 10'000'000, "How many seeds, counting up from the file's");
  flags.app()
      .add_option("--report", options->reports,
                  "A formula to measure at the end of each run. Repeat it for more")
      ->required()
      ->allow_extra_args(false);
  flags.Value("csv", options->csv, "A file to write each run's values to");
  flags.Value("html", options->html, "A file to write a report with charts to");
  return [options] { return Simulate(*options); };
}

}  // namespace

void AddDesignerCommands(CLI::App& app, Subcommands& subcommands,
                         const DeclareRemote& declare_remote) {
  subcommands.Add(app, "init", DeclareInit,
                  "Write a starter pack, and import an Unreal project's files");
  subcommands.Add(app, "check", DeclareCheck, "Check a pack");
  subcommands.Add(
      app, "test", [&](Flags& flags) { return DeclareTest(flags, declare_remote); },
      "Run scenarios");
  subcommands.Add(app, "simulate", DeclareSimulate,
                  "Play a scenario over many seeds, and compare distributions");
  subcommands.Add(app, "generate", DeclareGenerate,
                  "Print a pack's names and abilities as code for a client");
  subcommands.Add(app, "bundle", DeclareBundle,
                  "Write a pack as one file, for a game that embeds the library");
  subcommands.Add(app, "schema", DeclareSchema,
                  "Print the JSON Schema of packs or of scenarios, for an editor");
}

}  // namespace arbiter::cli
