// Starts and cancels abilities in answer to gameplay events, tags and grants. One occasion starts
// an ability once, however many of its triggers or grants match. A refusal is reported, and the
// rest go on.

#ifndef ARBITER_ENGINE_ABILITIES_TRIGGERS_H_
#define ARBITER_ENGINE_ABILITIES_TRIGGERS_H_

#include "engine/state/transaction.h"

namespace arbiter::engine {

// Tries the triggers on the event's own tag, then those on each parent.
void SendEvent(Transaction& txn, Entity& target, TagId event, const EventPayload& payload);

void OnSignal(Transaction& txn, const Transaction::Signal& signal);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_ABILITIES_TRIGGERS_H_
