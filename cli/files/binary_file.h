// Reads and writes a file's exact bytes.

#ifndef ARBITER_CLI_FILES_BINARY_FILE_H_
#define ARBITER_CLI_FILES_BINARY_FILE_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace arbiter::cli {

// An error starts with the path.
absl::StatusOr<std::string> ReadBinaryFile(const std::filesystem::path& path);
// Never replaces an existing file, and leaves no file behind on failure.
absl::Status WriteNewFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_FILES_BINARY_FILE_H_
