#include "engine/values/shape.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"

namespace arbiter::engine {
namespace {

// Rounding in a direction must not decide whether an edge is touched.
constexpr double kSlack = 1e-9;

struct Segment {
  Position from;
  Position to;
};

Position Flat(const Position& point) { return {point.x, point.y, 0}; }
double Cross(const Position& a, const Position& b) { return a.x * b.y - a.y * b.x; }

Position NearestOn(const Segment& segment, const Position& point) {
  const Position way = segment.to - segment.from;
  if (Dot(way, way) == 0) return segment.from;
  return segment.from + way * std::clamp(Dot(point - segment.from, way) / Dot(way, way), 0.0, 1.0);
}

// Whether each has its ends on opposite sides of the other.
bool Crosses(const Segment& a, const Segment& b) {
  const auto straddles = [](const Segment& line, const Segment& other) {
    const Position way = line.to - line.from;
    return Cross(way, other.from - line.from) * Cross(way, other.to - line.from) < 0;
  };
  return straddles(a, b) && straddles(b, a);
}

// A shape as it is seen from above.
class Outline {
 public:
  // Points are measured from `origin`, so that large coordinates cost no precision.
  Outline(const PlacedShape& placed, const Position& origin)
      : shape_(placed.shape),
        at_(Flat(placed.position - origin)),
        ahead_(Unit(Flat(placed.facing))) {
    if (ahead_ == Position{}) ahead_ = kForward;
    if (shape_.kind == Shape::Kind::kLine) at_ = at_ + ahead_ * (shape_.length / 2);
  }

  const Position& at() const { return at_; }
  bool is_round() const { return shape_.kind <= Shape::Kind::kCircle; }
  bool is_sector() const { return shape_.kind == Shape::Kind::kSector; }

  // The straight parts of its border.
  absl::InlinedVector<Segment, 4> Edges() const {
    if (is_sector()) {
      const double along = shape_.length * std::cos(Radians());
      const double across = shape_.length * std::sin(Radians());
      return {{at_, Offset(along, across)}, {at_, Offset(along, -across)}};
    }
    const double x = shape_.length / 2;
    const double y = shape_.width / 2;
    return {{Offset(x, y), Offset(x, -y)},
            {Offset(x, -y), Offset(-x, -y)},
            {Offset(-x, -y), Offset(-x, y)},
            {Offset(-x, y), Offset(x, y)}};
  }

  // 0 for a point that is inside.
  double DistanceTo(const Position& point) const {
    const double along = std::abs(Dot(point - at_, ahead_));
    const double across = std::abs(Cross(ahead_, point - at_));
    if (!is_round() && !is_sector())
      return Length(
          {std::max(along - shape_.length / 2, 0.0), std::max(across - shape_.width / 2, 0.0)});
    if (is_round() || std::atan2(across, Dot(point - at_, ahead_)) <= Radians())
      return std::max(Distance(point, at_) - shape_.length, 0.0);
    double nearest = std::numeric_limits<double>::infinity();
    for (const Segment& edge : Edges())
      nearest = std::min(nearest, Distance(point, NearestOn(edge, point)));
    return nearest;
  }

  // A segment that meets only the arc of a sector has its nearest point to the centre inside.
  bool Meets(const Segment& segment, double slack) const {
    return absl::c_any_of(std::array{segment.from, segment.to, NearestOn(segment, at_)},
                          [&](const Position& point) { return DistanceTo(point) <= slack; }) ||
           absl::c_any_of(Edges(), [&](const Segment& edge) { return Crosses(edge, segment); });
  }

 private:
  double Radians() const { return shape_.width * std::numbers::pi / 180; }
  Position Offset(double along, double across) const {
    return at_ + ahead_ * along + Position{-ahead_.y, ahead_.x, 0} * across;
  }

  Shape shape_;
  Position at_;
  Position ahead_;
};

}  // namespace

std::string_view Shape::Objection() const {
  if (kind < Kind::kSphere || kind > Kind::kSector) return "is of no known kind";
  for (const double size : {length, width, height}) {
    if (std::isnan(size) || size < 0 || size > kLargestCoordinate)
      return "must have sizes from 0 to 1e15";
  }
  return kind == Kind::kSector && width > 180 ? "reaches at most 180 degrees to each side" : "";
}

double Shape::reach() const {
  if (kind == Kind::kRectangle) return Length({length / 2, width / 2});
  return kind == Kind::kLine ? Length({length, width / 2}) : length;
}

double Shape::half_height() const {
  if (kind == Kind::kSphere) return length;
  return height == 0 ? 4 * kLargestCoordinate : height / 2;
}

bool Overlap(const PlacedShape& a, const PlacedShape& b) {
  if (a.shape.kind > b.shape.kind) return Overlap(b, a);
  if (b.shape.kind == Shape::Kind::kSphere)
    return Distance(a.position, b.position) <= a.shape.length + b.shape.length;

  const double slack = (a.shape.reach() + b.shape.reach()) * kSlack;
  const double above = std::max(std::abs(a.position.z - b.position.z) - b.shape.half_height(), 0.0);
  const Outline first(a, a.position);
  const Outline second(b, a.position);
  if (a.shape.kind == Shape::Kind::kSphere)
    return Length({second.DistanceTo(first.at()), above}) <= a.shape.length + slack;
  if (above > a.shape.half_height()) return false;
  if (first.is_round()) return second.DistanceTo(first.at()) <= a.shape.length + slack;

  const auto has_edge_in = [&](const Outline& of, const Outline& in) {
    return absl::c_any_of(of.Edges(), [&](const Segment& edge) { return in.Meets(edge, slack); });
  };
  if (has_edge_in(first, second) || has_edge_in(second, first)) return true;
  // Two sectors can also meet with their arcs alone, on the line between their centres.
  const Position tip = Unit(second.at()) * a.shape.length;
  return first.is_sector() && first.DistanceTo(tip) <= slack && second.DistanceTo(tip) <= slack;
}

}  // namespace arbiter::engine
