#include "engine/model/space_index.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "boost/geometry/algorithms/comparable_distance.hpp"
#include "boost/geometry/algorithms/covered_by.hpp"
#include "boost/geometry/algorithms/equals.hpp"
#include "boost/geometry/geometries/box.hpp"
#include "boost/geometry/geometries/point.hpp"
#include "boost/geometry/index/rtree.hpp"
#include "boost/geometry/strategies/strategies.hpp"
#include "boost/iterator/function_output_iterator.hpp"

namespace arbiter::engine {
namespace {

namespace geometry = boost::geometry;
using Point = geometry::model::point<double, 3, geometry::cs::cartesian>;
using Entry = std::pair<Point, EntityId>;

Point ToPoint(const Position& position) { return {position.x, position.y, position.z}; }
Position ToPosition(const Point& point) { return {point.get<0>(), point.get<1>(), point.get<2>()}; }

}  // namespace

struct SpaceIndex::Tree : geometry::index::rtree<Entry, geometry::index::quadratic<16>> {};

SpaceIndex::SpaceIndex() : tree_(std::make_unique<Tree>()) {}
SpaceIndex::~SpaceIndex() = default;

void SpaceIndex::Add(EntityId entity, const Position& position) {
  tree_->insert(Entry(ToPoint(position), entity));
}

void SpaceIndex::Remove(EntityId entity, const Position& position) {
  tree_->remove(Entry(ToPoint(position), entity));
}

void SpaceIndex::ForEachInBox(const Position& low, const Position& high,
                              absl::FunctionRef<void(EntityId, const Position&)> visit) const {
  tree_->query(
      geometry::index::covered_by(geometry::model::box<Point>(ToPoint(low), ToPoint(high))),
      boost::make_function_output_iterator(
          [&](const Entry& entry) { visit(entry.second, ToPosition(entry.first)); }));
}

std::optional<double> SpaceIndex::ReachOf(const Position& centre, size_t count) const {
  if (count > tree_->size()) return std::nullopt;
  double reach = 0;
  tree_->query(geometry::index::nearest(ToPoint(centre), count),
               boost::make_function_output_iterator([&](const Entry& entry) {
                 reach = std::max(reach, Distance(ToPosition(entry.first), centre));
               }));
  return reach;
}

}  // namespace arbiter::engine
