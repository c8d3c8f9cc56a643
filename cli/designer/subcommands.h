// What the subcommands that need no service take and do. designer_commands.cc maps flags onto
// these.

#ifndef ARBITER_CLI_DESIGNER_SUBCOMMANDS_H_
#define ARBITER_CLI_DESIGNER_SUBCOMMANDS_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace arbiter::cli {

class Stage;

// An exit code, if the subcommand has printed its own output. Otherwise, an error to show.
using Exit = absl::StatusOr<int>;

struct InitOptions {
  std::string folder = ".";
  std::string unreal;
};
Exit Init(InitOptions options);

struct CheckOptions {
  std::string pack;
  bool json = false;
  bool strict = false;
};
Exit Check(const CheckOptions& options);

struct GenerateOptions {
  std::string pack;
  std::string language;
  std::string space;  // The default is from the pack's name.
  bool for_players = false;
};
Exit Generate(const GenerateOptions& options);

struct BundleOptions {
  std::string pack;
  std::string file;
  std::string name;  // The default is the name of the pack's folder or file.
};
Exit Bundle(const BundleOptions& options);

// Gives null if the scenarios are to run in this process.
using OpenStage = std::function<absl::StatusOr<std::unique_ptr<Stage>>()>;

struct TestOptions {
  std::vector<std::string> paths;
  OpenStage open_remote;
  bool explain = false;
  std::string filter;
  std::string junit;
};
Exit Test(const TestOptions& options);

struct SimulateOptions {
  std::string scenario;
  std::vector<std::string>
      cases;  // Names, or patterns with *. There may be none if it has one case.
  std::vector<std::string> against;  // Other versions of its pack.
  uint64_t runs = 1000;
  std::vector<std::string> reports;  // Formulas. There is at least one.
  std::string csv;
  std::string html;
};
Exit Simulate(const SimulateOptions& options);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_DESIGNER_SUBCOMMANDS_H_
