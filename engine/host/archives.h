// Exports a world or an entity, and imports such a copy. An imported entity is never a character:
// only the original keeps that identity.

#ifndef ARBITER_ENGINE_HOST_ARCHIVES_H_
#define ARBITER_ENGINE_HOST_ARCHIVES_H_

#include <string>

#include "engine/host/pending_commit.h"
#include "engine/host/turn.h"

namespace arbiter::engine {

// An empty `entity` exports the whole world. The caller adds the version and the pack's files.
absl::StatusOr<internal::Archive> Export(const LiveWorld& world, const std::string& entity);

// `pack` is the pack that the archive was exported with.
absl::Status Import(PendingCommit& commit, const internal::Operation& operation,
                    const PackOrError& pack);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_ARCHIVES_H_
