// Catches up with many ticks at once, where that leaves exactly the state that running each would.
//
// A tick is quiet if it causes only its own writes, and nothing would read those before the
// fast-forward ends. Quiet ticks commute, so each effect's ticks can be batched. A fast-forward
// goes through the timers in order, and ends just before the first that is not a quiet tick.

#ifndef ARBITER_ENGINE_RULES_WORLD_FAST_FORWARD_H_
#define ARBITER_ENGINE_RULES_WORLD_FAST_FORWARD_H_

#include <cstdint>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Fast-forwards no further than `until`, and only if the next timer is a quiet tick that is far
// behind. Moves the world's time to the last tick that it skipped. Returns the work spent, or 0 if
// it did nothing.
int64_t FastForward(Transaction& txn, Time until);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_WORLD_FAST_FORWARD_H_
