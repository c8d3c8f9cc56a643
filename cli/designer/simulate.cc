// `arbiter simulate`: plays cases over many seeds.

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cstdio>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/balance/html_report.h"
#include "cli/balance/text_report.h"
#include "cli/designer/subcommands.h"
#include "cli/scenario/case_runner.h"
#include "cli/scenario/local_stage.h"
#include "common/spelling.h"
#include "protocol/value_text.h"

namespace arbiter::cli {
namespace {

absl::Status ErrorOf(const std::vector<engine::Diagnostic>& errors) {
  return PackSource{.errors = errors}.status();
}

using Case = schema::ScenarioDef::Case;

constexpr size_t kMaxVariants = 200;
// Each takes 8 bytes.
constexpr uint64_t kMaxMeasurements = 100'000'000;

// A variant that is yet to be played.
struct Play {
  const Scenario* scenario;
  const Case* one;
  std::string name;
  size_t baseline = 0;
};

// In the pattern, * stands for any text.
bool MatchesPattern(std::string_view name, std::string_view pattern) {
  const std::vector<std::string_view> parts = absl::StrSplit(pattern, '*');
  if (parts.size() == 1) return name == pattern;
  if (!absl::ConsumePrefix(&name, parts.front()) || !absl::ConsumeSuffix(&name, parts.back()))
    return false;
  return std::all_of(parts.begin() + 1, parts.end() - 1, [&](std::string_view part) {
    const size_t at = name.find(part);
    if (at != std::string_view::npos) name.remove_prefix(at + part.size());
    return at != std::string_view::npos;
  });
}

absl::StatusOr<std::vector<const Case*>> FindCases(const Scenario& scenario,
                                                   const std::vector<std::string>& patterns) {
  const auto& all = scenario.def.cases();
  std::vector<std::string> names;
  for (const Case& one : all) names.push_back(one.name());
  if (patterns.empty() && all.size() == 1) return std::vector{&all.Get(0)};
  if (patterns.empty())
    return absl::InvalidArgumentError(
        absl::StrCat("choose one with --case:\n  ", absl::StrJoin(names, "\n  ")));
  std::vector<const Case*> found;
  for (const std::string& pattern : patterns) {
    const size_t before = found.size();
    for (const Case& one : all) {
      if (MatchesPattern(one.name(), pattern)) found.push_back(&one);
    }
    if (found.size() == before)
      return absl::InvalidArgumentError(UnknownName("case", pattern, names));
  }
  return found;
}

// Each case under each version of the pack, with a case's versions side by side and its own last.
absl::StatusOr<std::vector<Play>> Plan(const SimulateOptions& options,
                                       std::vector<std::unique_ptr<Scenario>>& scenarios) {
  std::vector<std::vector<Play>> by_case;
  absl::flat_hash_map<std::string, size_t> places;
  size_t count = 0;
  for (size_t version = 0; version <= options.against.size(); ++version) {
    const std::string pack = version == options.against.size() ? "" : options.against[version];
    const Scenario& scenario = *scenarios.emplace_back(ReadScenario(options.scenario, pack));
    ABSL_RETURN_IF_ERROR(ErrorOf(scenario.errors));
    ABSL_ASSIGN_OR_RETURN(const std::vector<const Case*> cases, FindCases(scenario, options.cases));
    for (const Case* one : cases) {
      const auto [place, is_new] = places.try_emplace(one->name(), by_case.size());
      if (is_new) by_case.emplace_back();
      by_case[place->second].push_back(
          {&scenario, one, absl::StrCat(one->name(), If(!pack.empty(), ", in ", pack))});
    }
    count += cases.size();
  }
  if (count > kMaxVariants)
    return absl::InvalidArgumentError(absl::StrCat(
        "that is ", count, " variants, and the limit is ", kMaxVariants, "; narrow --case"));
  if (count * options.runs * options.reports.size() > kMaxMeasurements)
    return absl::InvalidArgumentError(
        "variants times runs times reports is over 100,000,000; lower --runs");
  std::vector<Play> plays;
  for (const std::vector<Play>& versions : by_case) {
    const size_t baseline = options.against.empty() ? 0 : plays.size();
    for (const Play& play : versions) plays.emplace_back(play).baseline = baseline;
  }
  return plays;
}

// A terminal gets a bar that is redrawn in place. Other outputs get a line for each tenth.
void ShowProgress(uint64_t done, uint64_t runs) {
  constexpr uint64_t kWidth = 40;
  const bool redraws = isatty(fileno(stderr)) != 0;
  const uint64_t marks = redraws ? 100 : 10;
  if (done * marks / runs == (done - 1) * marks / runs) return;
  const uint64_t filled = done * kWidth / runs;
  std::cerr << "[" << std::string(filled, '#') << std::string(kWidth - filled, '.') << "] " << done
            << "/" << runs << (redraws && done < runs ? "\r" : "\n");
}

absl::Status Measure(Stage& stage, const std::vector<std::string>& formulas, Variant& variant) {
  for (size_t i = 0; i < formulas.size(); ++i) {
    ABSL_ASSIGN_OR_RETURN(const v1::Value value, stage.Evaluate(formulas[i]));
    if (!value.has_number() && !value.has_boolean())
      return absl::InvalidArgumentError(absl::StrCat(
          formulas[i], ": ",
          value.has_error() ? value.error() : "this is not a number, or true or false"));
    variant.values[i].push_back(value.boolean() ? 1 : value.number());
  }
  return absl::OkStatus();
}

// `path` may be empty, for no file.
absl::Status WriteReport(const std::string& path, void (*write)(const Results&, std::ostream&),
                         const Results& results) {
  if (path.empty()) return absl::OkStatus();
  std::ofstream file(path);
  write(results, file);
  return file.flush() ? absl::OkStatus()
                      : absl::ErrnoToStatus(errno, absl::StrCat("cannot write ", path));
}

}  // namespace

Exit Simulate(const SimulateOptions& options) {
  std::vector<std::unique_ptr<Scenario>> scenarios;
  ABSL_ASSIGN_OR_RETURN(const std::vector<Play> plays, Plan(options, scenarios));
  Results results{options.scenario, scenarios.front()->def.seed(), options.reports};
  uint64_t done = 0;
  for (const Play& play : plays) {
    LocalStage stage;
    ABSL_RETURN_IF_ERROR(stage.UsePack(play.scenario->pack));
    Variant& variant =
        results.variants.emplace_back(Variant{.name = play.name, .baseline = play.baseline});
    variant.values.resize(options.reports.size());
    for (uint64_t run = 0; run < options.runs; ++run) {
      const uint64_t seed = results.first_seed + run;
      absl::Status status;
      const CaseOptions once{.seed = seed, .checks = false, .at_end = [&] {
                               status = Measure(stage, options.reports, variant);
                             }};
      status.Update(ErrorOf(RunCase(*play.scenario, *play.one, stage, once)));
      if (!status.ok())
        return absl::InvalidArgumentError(absl::StrCat(If(plays.size() > 1, play.name, ", "),
                                                       "with seed ", seed, ": ", status.message()));
      ShowProgress(++done, options.runs * plays.size());
    }
  }
  PrintResults(results, std::cout);
  ABSL_RETURN_IF_ERROR(WriteReport(options.csv, WriteCsv, results));
  ABSL_RETURN_IF_ERROR(WriteReport(options.html, WriteHtml, results));
  return 0;
}

}  // namespace arbiter::cli
