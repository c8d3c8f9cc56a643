// Moves are nine tenths of a crowded zone's events, and the JSON printer of Protocol Buffers takes
// a third of a gateway's time over them. So the usual move is printed without it.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_MOVE_JSON_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_MOVE_JSON_H_

#include <optional>
#include <string>

#include "arbiter/v1/service.pb.h"

namespace arbiter::gateway {

// The message is a chunk: a head, which has a world, or events alone. The result is empty unless
// it is one `moved` event, whose text needs no escapes.
std::optional<std::string> MoveToJson(const v1::WatchResponse& message);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_MOVE_JSON_H_
