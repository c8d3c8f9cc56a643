#include "bench/one_core.h"

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/harness/process.h"

namespace arbiter::bench {
namespace {

using Words = std::vector<std::string>;

constexpr int kRuns = 5;
const char* const kEndless = "1000000000";

// `command` starts with the name of a program in this folder.
Words InThisFolder(Words command) {
  command.front() = test::SourcePath("bench/" + command.front());
  return command;
}

double NumberFrom(const Words& command) { return std::stod(test::OutputOf(InThisFolder(command))); }

// The instructions of a round, as the difference between two runs, which leaves out the start. The
// count of rounds goes between `before` and `after`.
double InstructionsPerRound(const Words& before, const Words& after = {}, int rounds = 200) {
  const auto count = [&](int total) {
    Words command = {test::Variable("ARBITER_PROFILING_ENV") + "/bin/valgrind", "--tool=callgrind",
                     "--callgrind-out-file=/dev/null"};
    for (const Words& part : {InThisFolder(before), Words{absl::StrCat(total)}, after})
      command.insert(command.end(), part.begin(), part.end());
    return std::stod(test::FindAll(test::OutputOf(command), "Collected : ([0-9]+)").at(0));
  };
  return (count(2 * rounds) - count(rounds)) / rounds;
}

double EngineCastsPerSecond(int entities, double seconds) {
  return NumberFrom({"in_process", absl::StrCat(entities), absl::StrCat(seconds), kEndless});
}

constexpr int kCastsInARound = 32;

double EngineInstructionsPerCast() {
  return InstructionsPerRound({"in_process", "64", "1000"}) / kCastsInARound;
}

void MeasureLibrarySize(Figures& figures) {
  namespace fs = std::filesystem;
  const fs::path prefix = test::NewFolder();
  test::OutputOf({test::SourcePath("bazel/install_library.sh"),
                  test::SourcePath("embed/libarbiter.so"), "0", prefix});
  double bytes = 0;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(prefix / "lib"))
    bytes += file.is_regular_file() ? static_cast<double>(file.file_size()) : 0;
  figures.Add("library_mb", static_cast<double>(fs::file_size(prefix / "lib/libarbiter.so")) / 1e6);
  figures.Add("library_with_dependencies_mb", bytes / 1e6);
}

}  // namespace

void MeasureEngine(Figures& figures) {
  figures.Add("engine_instructions_per_cast", EngineInstructionsPerCast());
  for (int run = 0; run < kRuns; ++run) {
    figures.Add("engine_casts_per_s", EngineCastsPerSecond(64, 1));
    figures.Add("engine_big_world_slowdown",
                EngineCastsPerSecond(200, 0.3) / EngineCastsPerSecond(20'000, 0.3));
  }
}

void MeasureLibrary(Figures& figures) {
  const double instructions = InstructionsPerRound({"embedded", "casts", "1000"}) / kCastsInARound;
  figures.Add("library_instructions_per_cast", instructions);
  figures.Add("library_vs_engine_instructions", instructions / EngineInstructionsPerCast());
  for (const std::string entities : {"200", "2000"}) {
    figures.Add(absl::StrCat("library_idle_tick_instructions_", entities),
                InstructionsPerRound({"embedded", "idle", entities}, {}, 36'000));
  }
  MeasureLibrarySize(figures);
  const std::string bundle = test::NewFolder() / "realm.pack";
  test::OutputOf({"arbiter", "bundle", test::SourcePath("examples/realm"), bundle});
  for (int run = 0; run < kRuns; ++run) {
    const double engine = EngineCastsPerSecond(64, 1);
    const double casts = NumberFrom({"embedded", "casts", "1", kEndless});
    figures.Add("library_casts_per_s", casts);
    figures.Add("library_vs_engine_time", engine / casts);
    figures.Add("library_keyed_vs_engine_time",
                engine / NumberFrom({"embedded", "casts", "1", kEndless, "keyed"}));
    figures.Add("library_start_ms", 1e3 * NumberFrom({"embedded", "start", bundle}));
    figures.Add("library_save_2000_ms", 1e3 * NumberFrom({"embedded", "save", "2000"}));
    std::istringstream frames(test::OutputOf(InThisFolder({"embedded", "frames", "6000"})));
    for (const char* key : {"library_frame_median_ms", "library_frame_p99_ms"}) {
      double seconds = 0;
      frames >> seconds;
      figures.Add(key, 1e3 * seconds);
    }
  }
}

}  // namespace arbiter::bench
