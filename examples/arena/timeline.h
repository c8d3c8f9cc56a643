// Turns a world's events into lines that a person can follow.

#ifndef ARBITER_EXAMPLES_ARENA_TIMELINE_H_
#define ARBITER_EXAMPLES_ARENA_TIMELINE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "arbiter/v1/event.pb.h"

namespace arena {

// `request` is shortened to its first digits.
std::string Line(int64_t time_us, std::string_view request, std::string_view text);

// Empty for an event that is not worth a line.
std::string Narrate(const arbiter::v1::Event& event);

}  // namespace arena

#endif  // ARBITER_EXAMPLES_ARENA_TIMELINE_H_
