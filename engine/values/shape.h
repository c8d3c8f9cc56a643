// The space that an entity or an aura takes up, and whether two such spaces touch.
//
// A shape is a sphere, or else a flat outline that is level with the ground and has a height.

#ifndef ARBITER_ENGINE_VALUES_SHAPE_H_
#define ARBITER_ENGINE_VALUES_SHAPE_H_

#include <cstdint>
#include <string_view>

#include "engine/values/position.h"

namespace arbiter::engine {

struct Shape {
  // The numbers are those of arbiter.v1.Shape.Kind, which explains each field.
  enum class Kind : uint8_t { kSphere = 1, kCircle, kRectangle, kLine, kSector };

  Kind kind = Kind::kSphere;  // With no length, a sphere is a point.
  double length = 0;
  double width = 0;
  double height = 0;

  bool operator==(const Shape&) const = default;

  // Why it is not a shape, as the rest of a sentence. Empty if it is one.
  std::string_view Objection() const;
  // How far it reaches from its position along the ground, and up or down.
  double reach() const;
  double half_height() const;
};

struct PlacedShape {
  Shape shape;
  Position position;
  Position facing = kForward;
};

// Shapes that only touch at an edge overlap.
bool Overlap(const PlacedShape& a, const PlacedShape& b);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_SHAPE_H_
