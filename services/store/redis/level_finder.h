// Finds which replicas and disks must have a primary's writes before they are acknowledged.
//
// At the level `auto`, that is every replica that could take the primary's place, since any of them
// may be the one that is promoted. A primary with no replica has only its disk.
//
// A replica that is cut off can still be promoted, and INFO no longer lists it. So the count must
// be remembered, and in Redis, where a service that starts meanwhile finds it. A cluster remembers
// its own replicas. For any other Redis, kReplicasScript keeps the count in a key.

#ifndef ARBITER_SERVICES_STORE_REDIS_LEVEL_FINDER_H_
#define ARBITER_SERVICES_STORE_REDIS_LEVEL_FINDER_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "services/store/redis/redis_connection.h"
#include "services/store/redis/redis_options.h"

namespace arbiter::store {

struct WriteLevel {
  bool disk = false;      // Whether the primary and those replicas must sync the write to disk.
  uint32_t replicas = 0;  // How many replicas must have the write.
  // The primary's appendfsync. It is "off" with no append-only file, and "" if CONFIG is withheld.
  std::string syncing;

  bool operator==(const WriteLevel&) const = default;
};

// Queries a primary over `connection`. On success, `done` runs before any reconnection.
// FAILED_PRECONDITION means that the primary, as configured, can never reach the level.
// `appendfsync` is "" if unknown. The first three arguments must last until `done` has run.
void FindLevel(RedisConnection& connection, const HostPort& server, const RedisOptions& options,
               const std::string& appendfsync, Callback<absl::StatusOr<WriteLevel>> done);

// What an operator can do about a replica that the level `auto` waits for in vain.
std::string AdviceOnMissingReplica(const RedisOptions& options);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_LEVEL_FINDER_H_
