#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/formula/evaluation.h"

namespace arbiter::engine {
namespace {

// A point on an edge counts as inside, even after rounding errors in a direction.
constexpr double kEdgeTolerance = 1e-9;

// `a` has length 1. Libraries' arc tangents differ in their last digits, which the rounding hides.
double Degrees(const Position& a, const Position& b) {
  if (Length(b) == 0) return 0;
  const Position across = b - a * Dot(a, b);
  return std::round(std::atan2(Length(across), Dot(a, b)) * 180 / std::numbers::pi * 1e9) / 1e9;
}

}  // namespace

Position Evaluation::Point(const Node& node) {
  const Position point = ComputePoint(node);
  if (IsInBounds(point)) return point + Position{};  // Turns -0 into 0.
  Fail(Reason::kNotFinite,
       absl::StrCat("a coordinate must be within ", kLargestCoordinate, " of 0"));
  return {};
}

Position Evaluation::ComputePoint(const Node& node) {
  switch (node.op) {
    case Op::kIf:
      return Point(Chosen(node));
    case Op::kAtEntity:
    case Op::kPosition:
      return PositionOf(Entity(At(node, 0)));
    case Op::kFacing: {
      const EntityId entity = Entity(At(node, 0));
      return fault_ ? Position{} : world_->FacingOf(entity);
    }
    case Op::kPoint:
      return {Number(At(node, 0)), Number(At(node, 1)), Number(At(node, 2))};
    case Op::kHitLocation:
    case Op::kHitNormal: {
      const Hit* hit = TheHit();
      if (hit == nullptr) return {};
      const std::optional<Position>& point =
          node.op == Op::kHitLocation ? hit->location : hit->normal;
      if (!point) Fail(Reason::kMissingValue, "the hit came without that point");
      return point.value_or(Position{});
    }
    case Op::kVariable:
    case Op::kSnapshot:
    case Op::kProperty:
      return Stored<Position>(node);
    default:
      break;
  }
  if (node.op >= Op::kFilter) return General<Position>(node);
  const Position first = Point(At(node, 0));
  if (node.op == Op::kMultiply) return first * Number(At(node, 1));
  if (node.op == Op::kDivide) return first / Number(At(node, 1));
  const Position second = Point(At(node, 1));
  if (node.op == Op::kDirection) return Unit(second - first);
  return node.op == Op::kAdd ? first + second : first - second;
}

Position Evaluation::PositionOf(EntityId entity) {
  if (fault_) return {};
  if (const std::optional<Position> position = world_->PositionOf(entity)) return *position;
  Fail(Reason::kMissingPosition, absl::StrCat(Quoted(world_->NameOf(entity)), " has no position"));
  return {};
}

double Evaluation::Angle(const Node& node) {
  const EntityId entity = Entity(At(node, 0));
  const Position from = PositionOf(entity);
  const Position to = Point(At(node, 1));
  return fault_ ? 0 : Degrees(world_->FacingOf(entity), to - from);
}

Evaluation::Origin Evaluation::OriginOf(const Node& search, size_t operand) {
  const Node& from = At(search, operand);
  if (from.op != Op::kAtEntity) return {Point(from)};
  const EntityId entity = Entity(At(from, 0));
  return {PositionOf(entity), entity};
}

Position Evaluation::DirectionOf(const Node& search, size_t operand, const Origin& origin) {
  if (search.arity <= operand) return fault_ ? kForward : world_->FacingOf(origin.entity);
  const Position direction = Unit(Point(At(search, operand)));
  if (direction == Position{}) Fail(Reason::kNotFinite, "the direction has no length");
  return direction;
}

EntityList Evaluation::Search(const Node& node) {
  const Origin origin = OriginOf(node);
  if (node.op == Op::kBox) {
    const Position half = Point(At(node, 1));
    const Position direction = DirectionOf(node, 2, origin);
    const Position level = Unit({direction.x, direction.y, 0});
    const Position ahead = level == Position{} ? kForward : level;
    return Around(origin, Length(half) * (1 + kEdgeTolerance), [&](const Position& way) {
      const double slack = Length(way) * kEdgeTolerance;
      return std::abs(Dot(way, ahead)) <= half.x + slack &&
             std::abs(Dot(way, {-ahead.y, ahead.x, 0})) <= half.y + slack &&
             std::abs(way.z) <= half.z;
    });
  }
  const double reach = Number(At(node, 1));
  if (node.op == Op::kWithin) return Around(origin, reach, [](const Position&) { return true; });
  const double width = Number(At(node, 2));
  const Position ahead = DirectionOf(node, 3, origin);
  if (node.op == Op::kCone)
    return Around(origin, reach, [&](const Position& way) { return Degrees(ahead, way) <= width; });
  return Around(origin, std::sqrt(reach * reach + width * width) * (1 + kEdgeTolerance),
                [&](const Position& way) {
                  const double slack = Length(way) * kEdgeTolerance;
                  const double along = Dot(way, ahead);
                  return along >= -slack && along <= reach + slack &&
                         Distance(way, ahead * along) <= width + slack;
                });
}

// Widens the search until enough entities have passed the test, or there are no more.
EntityList Evaluation::Nearest(const Node& node) {
  const Origin origin = OriginOf(node);
  const auto wanted = static_cast<size_t>(std::clamp(Number(At(node, 1)), 0.0, 1e9));
  EntityList passed;
  size_t tested = 0;
  for (size_t count = wanted + 1; passed.size() < wanted && !fault_; count *= 4) {
    const std::optional<double> reach = world_->ReachOf(origin.position, count);
    const EntityList found = Around(origin, reach.value_or(std::numeric_limits<double>::infinity()),
                                    [](const Position&) { return true; });
    for (; tested < found.size() && passed.size() < wanted; ++tested) {
      if (node.arity == 2 || For(found[tested], At(node, 2)) == Value(true))
        passed.push_back(found[tested]);
    }
    if (!reach) break;
  }
  return passed;
}

EntityList Evaluation::Around(const Origin& origin, double reach,
                              absl::FunctionRef<bool(const Position&)> inside) {
  if (!Spend(1) || reach < 0) return {};
  // The box is a little wide, so that rounding in its edges cannot decide who is inside.
  const double half = std::min(reach, 4 * kLargestCoordinate) * (1 + kEdgeTolerance) +
                      Length(origin.position) * 1e-12;
  const Position corner{half, half, half};
  return Ranked(origin, world_->InBox(origin.position - corner, origin.position + corner),
                [&](const WorldView::Found& each) {
                  return Distance(each.position, origin.position) <= reach &&
                         inside(each.position - origin.position);
                });
}

PlacedShape Evaluation::Placed(const Origin& origin) {
  if (fault_ || origin.entity == EntityId::kNone) return {{}, origin.position};
  return {world_->ShapeOf(origin.entity), origin.position, world_->FacingOf(origin.entity)};
}

Value Evaluation::OfShape(const Node& node) {
  if (node.op == Op::kShapeOf) {
    const EntityId entity = Entity(At(node, 0));
    return fault_ ? Shape{} : world_->ShapeOf(entity);
  }
  if (node.op == Op::kOverlaps) {
    const PlacedShape first = Placed(OriginOf(node, 0));
    return Overlap(first, Placed(OriginOf(node, 1)));
  }
  const Shape shape{static_cast<Shape::Kind>(node.id), Number(At(node, 0)), Number(At(node, 1)),
                    Number(At(node, 2))};
  if (!shape.Objection().empty())
    Fail(Reason::kNotFinite, absl::StrCat("a shape ", shape.Objection()));
  return shape;
}

EntityList Evaluation::Overlapping(const Node& node) {
  const Origin origin = OriginOf(node);
  PlacedShape area = Placed(origin);
  if (node.arity > 1) area.shape = As<Shape>(At(node, 1));
  if (node.arity > 2) area.facing = DirectionOf(node, 2, origin);
  if (!Spend(1)) return {};
  return Ranked(origin, world_->Near(area.position, area.shape), [&](const WorldView::Found& each) {
    return Overlap(area, Placed({each.position, each.entity}));
  });
}

EntityList Evaluation::Ranked(const Origin& origin, const std::vector<WorldView::Found>& near,
                              absl::FunctionRef<bool(const WorldView::Found&)> inside) {
  if (!Spend(std::ssize(near) / 8)) return {};

  const EntityId searcher =
      origin.entity == EntityId::kNone ? origin.entity : world_->PossessorOrSelf(origin.entity);
  std::vector<std::tuple<double, std::string_view, EntityId>> found;
  for (const WorldView::Found& each : near) {
    if (each.entity != searcher && inside(each))
      found.emplace_back(Distance(each.position, origin.position), world_->NameOf(each.entity),
                         each.entity);
  }
  std::ranges::sort(found);
  EntityList list;
  list.reserve(found.size());
  for (const auto& [distance, name, entity] : found) list.push_back(entity);
  return list;
}

}  // namespace arbiter::engine
