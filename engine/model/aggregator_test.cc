#include "engine/model/aggregator.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

struct Mod {
  ModifierOp op;
  double magnitude;
  uint32_t channel;
};

// The formula as the manual gives it, one channel and one operation at a time.
double Model(double value, const std::vector<Mod>& mods) {
  for (uint32_t channel = 0; channel < 3; ++channel) {
    const auto all = [&](ModifierOp op) {
      std::vector<double> magnitudes;
      for (const Mod& mod : mods) {
        if (mod.channel == channel && mod.op == op) magnitudes.push_back(mod.magnitude);
      }
      return magnitudes;
    };
    const auto bonuses = [&](ModifierOp op) {
      double factor = 1;
      for (const double magnitude : all(op)) factor += magnitude - 1;
      return factor;
    };
    for (const double magnitude : all(ModifierOp::kAdd)) value += magnitude;
    value *= bonuses(ModifierOp::kMultiply);
    if (bonuses(ModifierOp::kDivide) != 0) value /= bonuses(ModifierOp::kDivide);
    for (const double magnitude : all(ModifierOp::kCompound)) value *= magnitude;
    for (const double magnitude : all(ModifierOp::kAddFinal)) value += magnitude;
    if (!all(ModifierOp::kOverride).empty()) value = all(ModifierOp::kOverride).front();
  }
  return value;
}

TEST(Aggregator, AgreesWithTheModelAndStacksAreCopies) {
  for (uint32_t seed = 0; seed < 2000; ++seed) {
    std::mt19937 random(seed);
    Aggregator aggregator;
    std::vector<Mod> copies;
    for (auto count = random() % 8; count > 0; --count) {
      const Mod mod{static_cast<ModifierOp>(random() % 6),
                    static_cast<double>(random() % 13) / 4 - 1,
                    static_cast<uint32_t>(random() % 3)};
      const auto stacks = static_cast<uint32_t>(1 + random() % 3);
      aggregator.Add(mod.op, Stacked(mod.op, mod.magnitude, stacks), mod.channel);
      copies.insert(copies.end(), stacks, mod);
    }
    const double expected = Model(100, copies);
    ASSERT_NEAR(aggregator.Current(100), expected, 1e-9 * std::max(1.0, std::abs(expected)))
        << "seed " << seed;
  }
}

TEST(Aggregator, ADivisorThatSumsToZeroWithRoundingCountsAsOne) {
  Aggregator aggregator;
  for (const double magnitude : {0.7, 0.7, 0.6}) aggregator.Add(ModifierOp::kDivide, magnitude, 0);
  EXPECT_EQ(aggregator.Current(100), 100);
}

}  // namespace
}  // namespace arbiter::engine
