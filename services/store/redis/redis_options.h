// How to reach Redis, and how to lay data out in it.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_OPTIONS_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <string>

#include "services/runtime/executor.h"
#include "services/store/redis/redis_address.h"

namespace arbiter::store {

// Where a commit must be stored before it is acknowledged. kAuto means on all of a primary's
// replicas, or on its disk if it has none.
enum class Durability : uint8_t { kAuto, kPrimary, kReplicas, kDisk };

struct RedisTls {
  std::string authority_file;  // The default is the system's.
  std::string name;            // The name that certificates must have, instead of the host name.
  std::string certificate_file;
  std::string key_file;
};

struct RedisOptions {
  RedisAddress address;
  RedisLogin sentinel_login;
  RedisTls tls;
  std::string prefix = "arbiter";  // Without braces.
  uint32_t partitions = 64;        // Ignored if Redis already stores a count.
  Micros timeout = std::chrono::seconds(2);
  Durability durability = Durability::kAuto;
  uint32_t replicas = 0;  // The fewest that must have a commit. At kReplicas, 0 counts as 1.
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_OPTIONS_H_
