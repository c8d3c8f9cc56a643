// Events in words, for traces and for the program's output. The caller puts the entity's ID first.

#ifndef ARBITER_PROTOCOL_EVENT_TEXT_H_
#define ARBITER_PROTOCOL_EVENT_TEXT_H_

#include <string>

#include "arbiter/v1/event.pb.h"

namespace arbiter {

// What has become of the entity, as in "loses Burn: expired". Empty for an event that is not worth
// a line in a trace.
std::string DescribeChange(const v1::Event& event);

// Any event. One that has no words here is given in Protocol Buffers' text format.
std::string Describe(const v1::Event& event);

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_EVENT_TEXT_H_
