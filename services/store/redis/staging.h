// Redis does nothing else while a script runs, so a commit that rewrites a large world is made in
// two steps. Its entities go to a hash of their own, a page at a time. Then the commit's script
// checks that they are all there, and renames that hash over the world's. A hash that is never used
// expires.

#ifndef ARBITER_SERVICES_STORE_REDIS_STAGING_H_
#define ARBITER_SERVICES_STORE_REDIS_STAGING_H_

#include <cstddef>

#include "services/store/redis/redis_session.h"
#include "services/store/store.h"

namespace arbiter::store {

struct Staged {
  Commit rest;
  size_t entities;  // How many are in the staged hash. It is not 0.
};

bool NeedsStaging(const Commit& commit);

// After an error, the commit has certainly not been made.
void StageEntities(RedisSession& redis, Commit commit, Store::Result<Staged> done);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_STAGING_H_
