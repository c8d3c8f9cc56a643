// Keeps the record of when each partition's worlds could be reached, so that an outage does not
// count towards a world's `expire_after`.
//
// A world is reachable while Redis, its partition's resolver and a gateway all work. Each second
// that they do, the resolver advances the record's `until`. Any failure leaves a gap, which the
// next update stores as an outage. The record is kept beside the worlds and never cached, so a
// restore from a backup leaves a gap too.

#ifndef ARBITER_SERVICES_RESOLVER_AVAILABILITY_H_
#define ARBITER_SERVICES_RESOLVER_AVAILABILITY_H_

#include <cstdint>
#include <vector>

#include "services/store/store.h"

namespace arbiter::resolver {

// Call it each second, for the partitions that this resolver serves. `store` must outlast the work.
void RecordAvailability(store::Store& store, std::vector<uint32_t> partitions);

// A world's expiry time, allowing for outages. `expires_at` is the time if there were none.
Micros ExpiryAfterOutages(Micros expires_at, Micros expire_after, store::Availability availability,
                          Micros now);

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_AVAILABILITY_H_
