#include "tests/fuzz/targets.h"

#include <string>
#include <vector>

#include "gtest/gtest.h"

namespace arbiter::test {
namespace {

// Seeds that are refused early would leave a fuzzer with only the parser to test.
TEST(FuzzTargets, EverySeedReachesTheRulesAndHalfOfOneDoesNoHarm) {
  for (const FuzzTarget& target : kFuzzTargets) {
    const std::vector<std::string> seeds = target.seeds();
    EXPECT_GT(seeds.size(), 10) << target.name;
    for (const std::string& seed : seeds) {
      EXPECT_TRUE(target.run(seed)) << target.name;
      target.run(seed.substr(0, seed.size() / 2));
    }
  }
}

}  // namespace
}  // namespace arbiter::test
