// Runs one case of a scenario.

#ifndef ARBITER_CLI_SCENARIO_CASE_RUNNER_H_
#define ARBITER_CLI_SCENARIO_CASE_RUNNER_H_

#include <vector>

#include "cli/scenario/scenario.h"
#include "cli/scenario/stage.h"

namespace arbiter::cli {

// `stage` must have the scenario's pack. Returns what went wrong in the first step that failed.
std::vector<engine::Diagnostic> RunCase(const Scenario& scenario, const v1::ScenarioDef::Case& one,
                                        Stage& stage);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_CASE_RUNNER_H_
