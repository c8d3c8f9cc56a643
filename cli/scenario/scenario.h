// A `*.test.yaml` file, read with its pack.

#ifndef ARBITER_CLI_SCENARIO_SCENARIO_H_
#define ARBITER_CLI_SCENARIO_SCENARIO_H_

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "arbiter/v1/scenario_schema.pb.h"
#include "cli/files/pack_source.h"
#include "engine/document/source_map.h"

namespace arbiter::cli {

// `places` refers to `path` and `def`, so a scenario stays where it is.
struct Scenario {
  std::string path;
  v1::ScenarioDef def;
  engine::SourceMap places;
  PackSource pack;
  std::vector<engine::Diagnostic> errors;  // The file's and the pack's. With any, no case can run.
};

std::unique_ptr<Scenario> ReadScenario(const std::filesystem::path& path);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_SCENARIO_H_
