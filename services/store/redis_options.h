// How to reach Redis, and how to lay data out in it.

#ifndef ARBITER_SERVICES_STORE_REDIS_OPTIONS_H_
#define ARBITER_SERVICES_STORE_REDIS_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <string>

#include "services/runtime/executor.h"
#include "services/store/redis_address.h"

namespace arbiter::store {

struct RedisOptions {
  RedisAddress address;
  std::string prefix = "arbiter";  // Without braces.
  uint32_t partitions = 64;        // Unless Redis already has a number.
  Micros timeout = std::chrono::seconds(2);
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_OPTIONS_H_
