// `./dev simulate [COUNT [FIRST]]` runs so many seeds, and prints each that fails.

#include <cstddef>
#include <cstdint>
#include <iostream>
#include <string>

#include "absl/strings/numbers.h"
#include "absl/types/span.h"
#include "tests/simulation/simulation.h"

namespace arbiter::test {
namespace {

constexpr size_t kMaxShown = 3;

int Main(absl::Span<char*> arguments) {
  uint64_t count = 1000;
  uint64_t first = 1;
  if (arguments.size() > 2 || (!arguments.empty() && !absl::SimpleAtoi(arguments[0], &count)) ||
      (arguments.size() == 2 && !absl::SimpleAtoi(arguments[1], &first))) {
    std::cerr << "Usage: ./dev simulate [COUNT [FIRST]]\n";
    return 2;
  }
  SimulationReport total;
  uint64_t failures = 0;
  for (uint64_t seed = first; seed - first < count; ++seed) {
    // So that even a crash names its seed.
    std::cerr << "seed " << seed << "\r";
    const SimulationReport report = Simulate(seed);
    total.Add(report);
    failures += report.findings.violations.empty() ? 0 : 1;
    for (const std::string& violation :
         absl::MakeSpan(report.findings.violations).subspan(0, kMaxShown))
      std::cout << "seed " << seed << ": " << violation << '\n' << std::flush;
  }
  std::cout << count << " seeds from " << first << ", of which " << failures << " failed\n"
            << total.ToString();
  return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace arbiter::test

int main(int argc, char** argv) {
  return arbiter::test::Main(absl::MakeSpan(argv, argc).subspan(1));
}
