// Runs one case of a scenario.

#ifndef ARBITER_CLI_SCENARIO_CASE_RUNNER_H_
#define ARBITER_CLI_SCENARIO_CASE_RUNNER_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "cli/scenario/scenario.h"
#include "cli/scenario/stage.h"

namespace arbiter::cli {

struct CaseOptions {
  std::optional<uint64_t> seed;  // In place of the scenario's.
  // If false, expectations are skipped, and a command may be refused or accepted.
  bool checks = true;
  // Whether a case that fails also tells of the rules that failed. Every event is then gathered.
  bool tells_failures = false;
  std::ostream* explain = nullptr;  // Gets a trace of each step.
  std::function<void()> at_end;     // Is called after the last step, if nothing has failed.
};

// `stage` must have the scenario's pack. Returns what went wrong in the first step that failed.
std::vector<engine::Diagnostic> RunCase(const Scenario& scenario,
                                        const schema::ScenarioDef::Case& one, Stage& stage,
                                        const CaseOptions& options = {});

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_CASE_RUNNER_H_
