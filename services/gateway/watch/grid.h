// Finds what is near a point, by cells of one size. Moving an item takes constant time.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_GRID_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_GRID_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "arbiter/v1/command.pb.h"

namespace arbiter::gateway {

struct Point {
  static Point Of(const v1::Position& position) {
    return {position.x(), position.y(), position.z()};
  }

  bool operator==(const Point&) const = default;

  double x = 0;
  double y = 0;
  double z = 0;
};

inline double SquaredDistance(const Point& a, const Point& b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

// The size of cell for searches of this radius. There are 16 sizes, so that however watchers choose
// their radii, a world needs few grids.
inline double CellSizeFor(double radius) {
  constexpr double kLargest = 0x1p24;
  constexpr double kWiderThanAnyWorld = 0x1p52;
  if (radius > kLargest) return kWiderThanAnyWorld;
  double size = 0x1p-4;
  while (size < radius) size *= 4;
  return size;
}

template <typename Item>
class Grid {
 public:
  explicit Grid(double cell_size) : cell_size_(cell_size) {}

  // No point stands for outside the grid.
  void Move(Item item, const std::optional<Point>& from, const std::optional<Point>& to) {
    if (from && (!to || CellOf(*from) != CellOf(*to))) {
      const auto cell = cells_.find(CellOf(*from));
      cell->second.erase(item);
      if (cell->second.empty()) cells_.erase(cell);
    }
    if (to) cells_[CellOf(*to)][item] = *to;
  }

  // Visits all items within `radius`, and perhaps some just beyond, in no particular order.
  // The cells must have the size for that radius.
  template <typename Visit>
  void ForEachNear(const Point& centre, double radius, Visit visit) const {
    const double reach = std::min(radius, cell_size_) * 1.001;
    const auto [low_x, low_y, low_z] =
        CellOf({centre.x - reach, centre.y - reach, centre.z - reach});
    const auto [high_x, high_y, high_z] =
        CellOf({centre.x + reach, centre.y + reach, centre.z + reach});
    for (int64_t x = low_x; x <= high_x; ++x) {
      for (int64_t y = low_y; y <= high_y; ++y) {
        for (int64_t z = low_z; z <= high_z; ++z) VisitCell({x, y, z}, centre, reach, visit);
      }
    }
  }

 private:
  using Cell = std::tuple<int64_t, int64_t, int64_t>;

  // The origin is in the middle of a cell, so that a flat world is in one layer.
  Cell CellOf(const Point& point) const {
    const auto index = [this](double value) { return std::llrint(value / cell_size_); };
    return {index(point.x), index(point.y), index(point.z)};
  }

  template <typename Visit>
  void VisitCell(const Cell& cell, const Point& centre, double reach, Visit& visit) const {
    const auto items = cells_.find(cell);
    if (items == cells_.end()) return;
    for (const auto& [item, at] : items->second) {
      if (SquaredDistance(at, centre) <= reach * reach) visit(item);
    }
  }

  double cell_size_;
  absl::flat_hash_map<Cell, absl::flat_hash_map<Item, Point>> cells_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_GRID_H_
