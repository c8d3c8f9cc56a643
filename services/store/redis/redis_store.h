// The Store on Redis: one server, a primary that sentinels name, or a cluster. To each primary it
// has one connection, and others for subscriptions, for leases, and for writes that wait for a
// durability level.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_STORE_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_STORE_H_

#include <functional>
#include <memory>

#include "services/runtime/metrics.h"
#include "services/runtime/posix/event_loop.h"
#include "services/store/redis/redis_options.h"
#include "services/store/store.h"

namespace arbiter::store {

// Connects and reconnects in the background. `on_unfit` is called if this Redis must not be used,
// as when it evicts keys. Call this from outside the loop, which must stop before the store is
// destroyed.
absl::StatusOr<std::unique_ptr<Store>> OpenRedisStore(EventLoop& loop, const RedisOptions& options,
                                                      metrics::Registry& registry,
                                                      std::function<void(absl::Status)> on_unfit);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_STORE_H_
