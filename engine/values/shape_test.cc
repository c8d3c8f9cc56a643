#include "engine/values/shape.h"

#include <cmath>
#include <numbers>
#include <random>

#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using Kind = Shape::Kind;

// Says plainly whether a flat shape has a point, once it has grown by `margin`.
bool Covers(const PlacedShape& placed, const Position& point, double margin) {
  const Shape& shape = placed.shape;
  const Position way = point - placed.position;
  const double along = Dot(way, placed.facing);
  const double across = std::abs(way.x * placed.facing.y - way.y * placed.facing.x);
  if (shape.kind == Kind::kCircle) return Length(way) <= shape.length + margin;
  if (shape.kind == Kind::kSector) {
    const double past = std::atan2(across, along) - shape.width * std::numbers::pi / 180;
    return Length(way) <= shape.length + margin && Length(way) * past <= 2 * margin;
  }
  const double middle = shape.kind == Kind::kLine ? shape.length / 2 : 0;
  return std::abs(along - middle) <= shape.length / 2 + margin &&
         across <= shape.width / 2 + margin;
}

constexpr double kGrid = 0.125;

bool ShareAGridPoint(const PlacedShape& a, const PlacedShape& b, double margin) {
  for (int x = -100; x <= 100; ++x) {
    for (int y = -100; y <= 100; ++y) {
      const Position point{x * kGrid, y * kGrid, 0};
      if (Covers(a, point, margin) && Covers(b, point, margin)) return true;
    }
  }
  return false;
}

TEST(Overlap, AgreesWithAGridOfPoints) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto any_shape = [&] {
    const auto kind = static_cast<Kind>(2 + random() % 4);
    const double turn = between(0, 2 * std::numbers::pi);
    return PlacedShape{{kind, between(0.5, 6), between(0.5, kind == Kind::kSector ? 180 : 6)},
                       {between(-4, 4), between(-4, 4), 0},
                       {std::cos(turn), std::sin(turn), 0}};
  };
  int overlaps = 0;
  for (int i = 0; i < 1500; ++i) {
    const PlacedShape a = any_shape();
    const PlacedShape b = any_shape();
    const bool overlap = Overlap(a, b);
    ASSERT_EQ(Overlap(b, a), overlap) << i;
    ASSERT_EQ(ShareAGridPoint(a, b, overlap ? kGrid : 0), overlap) << i;
    overlaps += overlap ? 1 : 0;
  }
  EXPECT_GT(overlaps, 400);
  EXPECT_LT(overlaps, 1100);
}

TEST(Overlap, AnEdgeCountsAtAnyAngleAndFarFromTheOrigin) {
  const Position at{1e9, -1e9, 0};
  const PlacedShape wall{{Kind::kRectangle, 600, 100}, at, {0.6, 0.8, 0}};
  EXPECT_TRUE(Overlap(wall, {{}, at + Position{180, 240, 0}}));
  EXPECT_FALSE(Overlap(wall, {{}, at + Position{180, 240.01, 0}}));
}

TEST(Overlap, OnlyAHeightLimitsAFlatShape) {
  const PlacedShape ball{{Kind::kSphere, 5}, {13, 0, 14}};
  EXPECT_TRUE(Overlap({{Kind::kCircle, 10}, {0, 0, -1e6}}, ball));
  EXPECT_TRUE(Overlap({{Kind::kCircle, 10, 0, 20}}, ball));
  EXPECT_FALSE(Overlap({{Kind::kCircle, 10, 0, 19.9}}, ball));
}

}  // namespace
}  // namespace arbiter::engine
