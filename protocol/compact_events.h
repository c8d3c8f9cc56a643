// The shorter form of events that a watcher can ask for with WatchRequest.compact.

#ifndef ARBITER_PROTOCOL_COMPACT_EVENTS_H_
#define ARBITER_PROTOCOL_COMPACT_EVENTS_H_

#include "arbiter/v1/event.pb.h"

namespace arbiter {

// `follows` says that the event before it has the same audience, time and request.
void Compact(v1::Event& event, bool follows);

// Turns `moved_to` back into `moved`.
void ExpandPosition(v1::Event& event);

// Undoes Compact, for all the events of a commit.
void Expand(google::protobuf::RepeatedPtrField<v1::Event>& events);

}  // namespace arbiter

#endif  // ARBITER_PROTOCOL_COMPACT_EVENTS_H_
