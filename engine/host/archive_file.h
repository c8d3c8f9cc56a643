// The bytes of an export: one or more chunks, each a sealed Archive.

#ifndef ARBITER_ENGINE_HOST_ARCHIVE_FILE_H_
#define ARBITER_ENGINE_HOST_ARCHIVE_FILE_H_

#include <string>
#include <string_view>
#include <vector>

#include "arbiter/internal/storage.pb.h"

namespace arbiter::engine {

std::string WriteArchive(const internal::Archive& chunk);

// Takes the first chunk off `bytes`. An error is INVALID_ARGUMENT.
absl::StatusOr<internal::Archive> ReadArchive(std::string_view& bytes);
// Takes the first chunk off `bytes`, without parsing it.
absl::StatusOr<std::string_view> TakeChunk(std::string_view& bytes);

// A world's entities, whether or not they are in pages. An error is INVALID_ARGUMENT.
absl::StatusOr<std::vector<internal::StoredEntity>> EntitiesOf(const internal::Archive& archive);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_ARCHIVE_FILE_H_
