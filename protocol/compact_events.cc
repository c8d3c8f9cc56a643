#include "protocol/compact_events.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace arbiter {

void Compact(v1::Event& event, bool follows) {
  if (follows) {
    event.clear_audience();
    event.clear_time_us();
    event.clear_request_id();
  }
  if (!event.has_moved()) return;
  const std::array coordinates = {event.moved().x(), event.moved().y(), event.moved().z()};
  const auto is_exact = [](double value) { return static_cast<float>(value) == value; };
  if (!std::ranges::all_of(coordinates, is_exact)) return;
  const size_t count = std::bit_cast<uint64_t>(coordinates.back()) == 0 ? 2 : 3;
  for (size_t i = 0; i < count; ++i) event.add_moved_to(static_cast<float>(coordinates[i]));
  event.clear_moved();
}

void ExpandPosition(v1::Event& event) {
  if (event.moved_to_size() < 2) return;
  event.mutable_moved()->set_x(event.moved_to(0));
  event.mutable_moved()->set_y(event.moved_to(1));
  if (event.moved_to_size() > 2) event.mutable_moved()->set_z(event.moved_to(2));
  event.clear_moved_to();
}

void Expand(google::protobuf::RepeatedPtrField<v1::Event>& events) {
  const v1::Event* before = &v1::Event::default_instance();
  for (v1::Event& event : events) {
    if (event.audience() == v1::AUDIENCE_UNSPECIFIED) {
      event.set_audience(before->audience());
      event.set_time_us(before->time_us());
      event.set_request_id(before->request_id());
    }
    before = &event;
    ExpandPosition(event);
  }
}

}  // namespace arbiter
