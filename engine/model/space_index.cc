#include "engine/model/space_index.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "boost/geometry/algorithms/comparable_distance.hpp"
#include "boost/geometry/algorithms/covered_by.hpp"
#include "boost/geometry/algorithms/equals.hpp"
#include "boost/geometry/algorithms/intersects.hpp"
#include "boost/geometry/geometries/box.hpp"
#include "boost/geometry/geometries/point.hpp"
#include "boost/geometry/index/rtree.hpp"
#include "boost/geometry/strategies/strategies.hpp"
#include "boost/iterator/function_output_iterator.hpp"

namespace arbiter::engine {
namespace {

namespace geometry = boost::geometry;
using Point = geometry::model::point<double, 3, geometry::cs::cartesian>;
using Box = geometry::model::box<Point>;
using Entry = std::pair<Box, EntityId>;

Point ToPoint(const Position& position) { return {position.x, position.y, position.z}; }
Position ToPosition(const Point& point) { return {point.get<0>(), point.get<1>(), point.get<2>()}; }

// An R-tree arranges its nodes by their volumes, which in a flat world would all be 0. So an entity
// is a tiny box, with its position as the low corner.
Entry EntryOf(EntityId entity, const Position& position) {
  const auto above = [](double value) { return value + std::max(std::abs(value), 1.0) * 0x1p-40; };
  return {Box(ToPoint(position), {above(position.x), above(position.y), above(position.z)}),
          entity};
}

}  // namespace

struct SpaceIndex::Tree : geometry::index::rtree<Entry, geometry::index::quadratic<16>> {};

SpaceIndex::SpaceIndex() : tree_(std::make_unique<Tree>()) {}
SpaceIndex::~SpaceIndex() = default;

void SpaceIndex::Add(EntityId entity, const Position& position) {
  tree_->insert(EntryOf(entity, position));
}

void SpaceIndex::Remove(EntityId entity, const Position& position) {
  tree_->remove(EntryOf(entity, position));
}

void SpaceIndex::ForEachInBox(const Position& low, const Position& high,
                              absl::FunctionRef<void(EntityId, const Position&)> visit) const {
  const Box box(ToPoint(low), ToPoint(high));
  tree_->query(geometry::index::intersects(box),
               boost::make_function_output_iterator([&](const Entry& entry) {
                 const Point& at = entry.first.min_corner();
                 if (geometry::covered_by(at, box)) visit(entry.second, ToPosition(at));
               }));
}

bool SpaceIndex::ForFewInBox(const Position& low, const Position& high, size_t most,
                             absl::FunctionRef<void(EntityId, const Position&)> visit) const {
  const auto end = tree_->qend();
  for (auto at = tree_->qbegin(geometry::index::intersects(Box(ToPoint(low), ToPoint(high))));
       at != end; ++at, --most) {
    if (most == 0) return false;
    visit(at->second, ToPosition(at->first.min_corner()));
  }
  return true;
}

std::optional<double> SpaceIndex::ReachOf(const Position& centre, size_t count) const {
  if (count > tree_->size()) return std::nullopt;
  double reach = 0;
  tree_->query(geometry::index::nearest(ToPoint(centre), count),
               boost::make_function_output_iterator([&](const Entry& entry) {
                 reach = std::max(reach, Distance(ToPosition(entry.first.min_corner()), centre));
               }));
  return reach;
}

}  // namespace arbiter::engine
