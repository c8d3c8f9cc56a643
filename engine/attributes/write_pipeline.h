// The one path by which rules and commands write a base. Its stages, in order:
//
//   propose   The operation gives a new base, which must be finite.
//   bound     The attribute's bounds cut it.
//   land      The base is stored, and the current value is rebuilt.
//   settle    Whatever reads the attribute follows.
//   react     The attribute's `on_execute` runs, with the proposed change as `amount`.
//
// A write to a meta attribute goes from the first stage straight to the last.

#ifndef ARBITER_ENGINE_ATTRIBUTES_WRITE_PIPELINE_H_
#define ARBITER_ENGINE_ATTRIBUTES_WRITE_PIPELINE_H_

#include "engine/state/tracer.h"
#include "engine/state/transaction.h"

namespace arbiter::engine {

// A refusal means that nothing changed.
MaybeRefusal WriteAttribute(Transaction& txn, Entity& entity, const AttributeWrite& write);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_ATTRIBUTES_WRITE_PIPELINE_H_
