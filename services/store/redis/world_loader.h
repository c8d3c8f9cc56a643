// Reads a world from Redis in pages, so that a large one holds up neither Redis nor this process.

#ifndef ARBITER_SERVICES_STORE_REDIS_WORLD_LOADER_H_
#define ARBITER_SERVICES_STORE_REDIS_WORLD_LOADER_H_

#include <string>

#include "services/store/redis/redis_session.h"
#include "services/store/store.h"

namespace arbiter::store {

// As Store::LoadWorld. Starts again if the world changes between pages, and soon gives up.
void LoadInPages(RedisSession& redis, const std::string& world, Store::Result<WorldImage> done);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_WORLD_LOADER_H_
