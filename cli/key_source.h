// Finds the key that signs tokens.

#ifndef ARBITER_CLI_KEY_SOURCE_H_
#define ARBITER_CLI_KEY_SOURCE_H_

#include <string>

#include "absl/status/statusor.h"
#include "services/auth/jwt/tokens.h"

namespace arbiter::cli {

// The first of these that is set is used.
struct KeySource {
  std::string secret;
  std::string file;
  std::string data_folder;
};

absl::StatusOr<auth::Key> LoadKey(const KeySource& source);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_KEY_SOURCE_H_
