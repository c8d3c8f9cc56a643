// Reads a file that a person or an editor saved.

#ifndef ARBITER_CLI_FILES_TEXT_FILE_H_
#define ARBITER_CLI_FILES_TEXT_FILE_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace arbiter::cli {

// Gives UTF-8 with composed accents and \n line ends, so a pack has one ID on every system. The
// file is UTF-8 too, unless its byte order mark says otherwise. An error does not repeat the path.
absl::StatusOr<std::string> ReadTextFile(const std::filesystem::path& path);
// The same, of bytes that are in hand.
std::string PlainText(const std::string& bytes);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_FILES_TEXT_FILE_H_
