// `arbiter simulate`: plays one case over many seeds.

#include <unistd.h>

#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/scenario/case_runner.h"
#include "cli/scenario/distribution.h"
#include "cli/scenario/local_stage.h"
#include "cli/subcommands.h"
#include "common/spelling.h"
#include "protocol/value_text.h"

namespace arbiter::cli {
namespace {

absl::Status ErrorOf(const std::vector<engine::Diagnostic>& errors) {
  return PackSource{.errors = errors}.status();
}

absl::StatusOr<const schema::ScenarioDef::Case*> FindCase(const Scenario& scenario,
                                                          const std::string& name) {
  std::vector<std::string> names;
  for (const schema::ScenarioDef::Case& one : scenario.def.cases()) {
    if (one.name() == name || (name.empty() && scenario.def.cases_size() == 1)) return &one;
    names.push_back(one.name());
  }
  return absl::InvalidArgumentError(
      name.empty() ? absl::StrCat("choose one with --case:\n  ", absl::StrJoin(names, "\n  "))
                   : UnknownName("case", name, names));
}

// A terminal gets a bar that is redrawn in place. Other outputs get a line for each tenth.
void ShowProgress(uint64_t done, uint64_t runs) {
  constexpr uint64_t kWidth = 40;
  const bool redraws = isatty(STDERR_FILENO) != 0;
  const uint64_t marks = redraws ? 100 : 10;
  if (done * marks / runs == (done - 1) * marks / runs) return;
  const uint64_t filled = done * kWidth / runs;
  std::cerr << "[" << std::string(filled, '#') << std::string(kWidth - filled, '.') << "] " << done
            << "/" << runs << (redraws && done < runs ? "\r" : "\n");
}

absl::Status Measure(Stage& stage, std::vector<Distribution>& distributions) {
  for (Distribution& each : distributions) {
    ABSL_ASSIGN_OR_RETURN(const v1::Value value, stage.Evaluate(each.formula));
    if (!value.has_number() && !value.has_boolean())
      return absl::InvalidArgumentError(absl::StrCat(
          each.formula, ": ",
          value.has_error() ? value.error() : "this is not a number, or true or false"));
    each.values.push_back(value.boolean() ? 1 : value.number());
  }
  return absl::OkStatus();
}

}  // namespace

Exit Simulate(const SimulateOptions& options) {
  const std::unique_ptr<Scenario> scenario = ReadScenario(options.scenario);
  ABSL_RETURN_IF_ERROR(ErrorOf(scenario->errors));
  ABSL_ASSIGN_OR_RETURN(const schema::ScenarioDef::Case* one,
                        FindCase(*scenario, options.case_name));
  LocalStage stage;
  ABSL_RETURN_IF_ERROR(stage.UsePack(scenario->pack));
  std::vector<Distribution> distributions;
  distributions.reserve(options.reports.size());
  for (const std::string& formula : options.reports) distributions.push_back({formula});

  for (uint64_t run = 0; run < options.runs; ++run) {
    const uint64_t seed = scenario->def.seed() + run;
    absl::Status status;
    const CaseOptions play{
        .seed = seed, .checks = false, .at_end = [&] { status = Measure(stage, distributions); }};
    status.Update(ErrorOf(RunCase(*scenario, *one, stage, play)));
    if (!status.ok())
      return absl::InvalidArgumentError(absl::StrCat("with seed ", seed, ": ", status.message()));
    ShowProgress(run + 1, options.runs);
  }

  std::cout << one->name() << ": " << Counted(options.runs, "run") << ", from seed "
            << scenario->def.seed() << "\n\n";
  PrintDistributions(distributions, std::cout);
  if (options.csv.empty()) return 0;
  std::ofstream file(options.csv);
  WriteCsv(distributions, scenario->def.seed(), file);
  if (!file.flush()) return absl::ErrnoToStatus(errno, absl::StrCat("cannot write ", options.csv));
  return 0;
}

}  // namespace arbiter::cli
