// Prints a trace as an indented tree.

#ifndef ARBITER_PROTOCOL_TRACE_TEXT_H_
#define ARBITER_PROTOCOL_TRACE_TEXT_H_

#include <string_view>

#include "arbiter/v1/outcome.pb.h"

namespace arbiter {

// Each line starts with `margin`. A location is left out when the line before was on the same line
// of the pack.
void PrintTrace(const google::protobuf::RepeatedPtrField<v1::TraceLine>& trace,
                std::string_view margin, std::ostream& out);

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_TRACE_TEXT_H_
