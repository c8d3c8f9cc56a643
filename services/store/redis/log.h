// The store's channel of the log.

#ifndef ARBITER_SERVICES_STORE_REDIS_LOG_H_
#define ARBITER_SERVICES_STORE_REDIS_LOG_H_

#include "services/runtime/log.h"

namespace arbiter::store {

inline constexpr logging::Channel kLog("store");

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_LOG_H_
