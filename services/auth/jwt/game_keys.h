// The keys with which a game's own login service signs tokens. Several can be in use at once, so
// that they can be rotated.

#ifndef ARBITER_SERVICES_AUTH_JWT_GAME_KEYS_H_
#define ARBITER_SERVICES_AUTH_JWT_GAME_KEYS_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "services/auth/jwt/tokens.h"

namespace arbiter::auth {

// Thread-safe.
class GameKeys {
 public:
  // A key file. The extension says what it holds, so that a public key is never mistaken for a
  // secret: `.pem` is an RSA or P-256 public key or certificate, `.json` a JSON Web Key Set, and
  // `.secret` a secret for HS256.
  struct File {
    std::string name;
    std::string text;

    bool operator==(const File&) const = default;
  };

  struct Policy {
    std::string issuer;
    std::string audience;
    // Whether a token may claim the role `server`. Any other token is a player's.
    bool allow_servers = false;
    // Each is a claim's name, or a path with dots into a claim that is an object.
    std::string subject_claim = "sub";
    std::string worlds_claim = "worlds";
    // The worlds of a player whose token has no worlds claim.
    std::vector<std::string> default_worlds;
  };

  // Loads every usable key. The result may have no keys.
  static std::shared_ptr<const GameKeys> Load(const std::vector<File>& files, const Policy& policy);

  virtual ~GameKeys() = default;
  virtual size_t size() const = 0;
  // One error for each skipped file or key. An error names the file, and never quotes a key.
  virtual const std::vector<std::string>& errors() const = 0;
  virtual Verdict Verify(std::string_view authorization) const = 0;
};

}  // namespace arbiter::auth

#endif  // ARBITER_SERVICES_AUTH_JWT_GAME_KEYS_H_
