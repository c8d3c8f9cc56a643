// Keeps the game's keys the same as their files and folders. A key that is removed, or can no
// longer be read, stops being valid, and the others stay.

#ifndef ARBITER_CLI_SERVE_GAME_KEY_FILES_H_
#define ARBITER_CLI_SERVE_GAME_KEY_FILES_H_

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "services/auth/jwt/game_keys.h"

namespace arbiter::cli {

struct GameKeyOptions {
  std::vector<std::string> paths;
  auth::GameKeys::Policy policy;
};

class GameKeyFiles {
 public:
  struct Loaded {
    std::shared_ptr<const auth::GameKeys> keys;  // Null if there is nothing new.
    std::vector<std::string> errors;             // One for each file or key that cannot be used.
  };

  explicit GameKeyFiles(GameKeyOptions options) : options_(std::move(options)) {}

  // Fails if paths were given, and none has a usable key.
  absl::StatusOr<Loaded> LoadFirst();
  // A change counts once two calls in a row have seen it, so that a file which is being rewritten
  // does not end every player's session.
  Loaded LoadIfChanged();

 private:
  struct Contents {
    std::vector<auth::GameKeys::File> files;
    std::vector<std::string> errors;

    bool operator==(const Contents&) const = default;
  };

  Contents Read() const;
  Loaded Load();

  GameKeyOptions options_;
  Contents seen_;
  Contents loaded_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SERVE_GAME_KEY_FILES_H_
