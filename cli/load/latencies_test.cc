#include "cli/load/latencies.h"

#include <chrono>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::cli {
namespace {

TEST(Latencies, QuantilesAreNeverLowAndAtMostABucketHigh) {
  Latencies latencies;
  EXPECT_EQ(latencies.Quantile(0.5).count(), 0);
  for (int i = 1; i <= 1000; ++i) latencies.Add(std::chrono::milliseconds(i));
  for (const double share : {0.001, 0.5, 0.99, 1.0})
    EXPECT_THAT(latencies.Quantile(share).count(),
                testing::AllOf(testing::Ge(share), testing::Le(share * 1.023)));
}

TEST(Latencies, AreDrawnFromTheFirstDoublingInUseToTheLast) {
  Latencies latencies;
  for (const int micros : {600, 700, 800, 3000}) latencies.Add(std::chrono::microseconds(micros));
  EXPECT_EQ(latencies.Draw(),
            "     1.02 ms         3 ##############################\n"
            "     2.05 ms         0 \n"
            "     4.10 ms         1 ##########\n");
}

}  // namespace
}  // namespace arbiter::cli
