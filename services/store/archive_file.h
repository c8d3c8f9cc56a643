// The bytes of an export: one or more pieces, each an Archive with its length and a checksum. So a
// file that was cut short or changed is never taken for a smaller world.

#ifndef ARBITER_SERVICES_STORE_ARCHIVE_FILE_H_
#define ARBITER_SERVICES_STORE_ARCHIVE_FILE_H_

#include <string>
#include <string_view>

#include "arbiter/v1/storage.pb.h"

namespace arbiter::store {

std::string WriteArchive(const v1::Archive& piece);

// Takes the first piece off `bytes`. An error is INVALID_ARGUMENT.
absl::StatusOr<v1::Archive> ReadArchive(std::string_view& bytes);
// The same, without reading it.
absl::StatusOr<std::string_view> TakePiece(std::string_view& bytes);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_ARCHIVE_FILE_H_
