#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "cli/designer/subcommands.h"
#include "cli/scenario/case_runner.h"
#include "cli/scenario/junit.h"
#include "cli/scenario/local_stage.h"
#include "common/names.h"

namespace arbiter::cli {
namespace {

std::vector<std::string> Lines(const std::vector<engine::Diagnostic>& diagnostics) {
  std::vector<std::string> lines;
  lines.reserve(diagnostics.size());
  for (const engine::Diagnostic& each : diagnostics) lines.push_back(each.ToString());
  return lines;
}

CaseResult RunOne(const Scenario& scenario, const schema::ScenarioDef::Case& one, Stage& stage,
                  const TestOptions& options) {
  std::ostringstream traces;
  const absl::Time start = absl::Now();
  CaseResult result{
      .name = one.name(),
      .failures = Lines(RunCase(scenario, one, stage,
                                {.tells_failures = dynamic_cast<LocalStage*>(&stage) != nullptr,
                                 .explain = options.explain ? &traces : nullptr}))};
  result.seconds = absl::ToDoubleSeconds(absl::Now() - start);
  std::cout << (result.failures.empty() ? "  ok    " : "  FAIL  ") << one.name() << "\n"
            << traces.str();
  for (const std::string& failure : result.failures) std::cout << "        " << failure << "\n";
  std::cout.flush();
  return result;
}

FileResult RunFile(const std::filesystem::path& path, Stage& stage, const TestOptions& options) {
  const std::unique_ptr<Scenario> scenario = ReadScenario(path);
  FileResult result{.path = scenario->path};
  std::vector<const schema::ScenarioDef::Case*> chosen;
  for (const schema::ScenarioDef::Case& one : scenario->def.cases()) {
    if (absl::StrContainsIgnoreCase(one.name(), options.filter) ||
        absl::StrContainsIgnoreCase(path.filename().string(), options.filter))
      chosen.push_back(&one);
  }
  // A file with errors may have a case that would match.
  std::vector<std::string> errors = Lines(scenario->errors);
  if (chosen.empty() && errors.empty()) return result;

  std::cout << scenario->path << "\n";
  if (errors.empty()) {
    const absl::Status published = stage.UsePack(scenario->pack);
    if (!published.ok()) errors.push_back("cannot publish the pack: " + published.ToString());
  }
  for (const std::string& error : errors) std::cout << "  FAIL  " << error << "\n";
  for (const schema::ScenarioDef::Case* one : chosen) {
    result.cases.push_back(errors.empty() ? RunOne(*scenario, *one, stage, options)
                                          : CaseResult{.name = one->name(), .failures = errors});
  }
  if (chosen.empty()) result.cases.push_back({.name = "the file", .failures = errors});
  return result;
}

}  // namespace

Exit Test(const TestOptions& options) {
  std::unique_ptr<Stage> stage;
  if (options.open_remote != nullptr) {
    ABSL_ASSIGN_OR_RETURN(stage, options.open_remote());
  }
  if (stage == nullptr) stage = std::make_unique<LocalStage>();
  std::vector<FileResult> results;
  int passed = 0;
  int failed = 0;
  for (const std::string& path : options.paths) {
    ABSL_ASSIGN_OR_RETURN(const std::vector<std::filesystem::path> files, FindScenarios(path));
    if (files.empty()) std::cout << path << " has no *.test.yaml file\n";
    for (const std::filesystem::path& file : files) {
      FileResult result = RunFile(file, *stage, options);
      for (const CaseResult& one : result.cases) ++(one.failures.empty() ? passed : failed);
      if (!result.cases.empty()) results.push_back(std::move(result));
    }
  }
  if (results.empty() && !options.filter.empty())
    std::cout << "no case has " << Quoted(options.filter) << " in its name\n";
  std::cout << passed << " passed, " << failed << " failed\n";
  if (!options.junit.empty() && !(std::ofstream(options.junit) << JunitXml(results)).flush())
    return absl::ErrnoToStatus(errno, options.junit + ": cannot write it");
  return failed == 0 && passed > 0 ? 0 : 1;
}

}  // namespace arbiter::cli
