// Copies a world or an entity out, and brings such a copy in. A copy is never a character: the
// original still is.

#ifndef ARBITER_SERVICES_RESOLVER_ARCHIVES_H_
#define ARBITER_SERVICES_RESOLVER_ARCHIVES_H_

#include <string>

#include "services/resolver/draft.h"
#include "services/resolver/pack_cache.h"

namespace arbiter::resolver {

// `entity` is empty for the world. The archive lacks its version and its pack's files.
absl::StatusOr<v1::Archive> Export(const std::string& id, const CachedWorld& world,
                                   const std::string& entity);

// `pack` is the archive's.
absl::Status Import(Draft& draft, const v1::Operation& operation, const PackOrError& pack);

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_ARCHIVES_H_
