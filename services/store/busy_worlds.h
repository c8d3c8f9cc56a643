// Which worlds are the busiest. Resolvers report theirs through the store, one piece for each
// partition that has any, so that a gateway needs no list of resolvers.

#ifndef ARBITER_SERVICES_STORE_BUSY_WORLDS_H_
#define ARBITER_SERVICES_STORE_BUSY_WORLDS_H_

#include <chrono>
#include <vector>

#include "arbiter/v1/service.pb.h"
#include "services/store/store.h"

namespace arbiter::store {

using BusyWorld = v1::ListBusyWorldsResponse::World;

inline constexpr Micros kBusyReportInterval = std::chrono::seconds(5);

// Call it after each interval. A report lapses a little after the next one is due.
void ReportBusyWorlds(Store& store, std::vector<BusyWorld> worlds);
void ReadBusyWorlds(Store& store, Store::Result<v1::ListBusyWorldsResponse> done);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_BUSY_WORLDS_H_
