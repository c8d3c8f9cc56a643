// Who is calling. Identity comes from a signed token (a JWT) and from nothing else.

#ifndef ARBITER_SERVICES_AUTH_TOKENS_H_
#define ARBITER_SERVICES_AUTH_TOKENS_H_

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "arbiter/v1/service.pb.h"

namespace arbiter::auth {

enum class Role : uint8_t { kAdmin, kServer, kPlayer, kGateway };

std::string_view NameOf(Role role);
std::optional<Role> RoleNamed(std::string_view name);

struct Caller {
  Role role = Role::kPlayer;
  std::string subject;
  // The IDs of the caller's worlds. An ID that ends in `*` matches by prefix. If this is null, a
  // player has no world, and any other role has every world.
  std::shared_ptr<const std::vector<std::string>> worlds;
  std::chrono::system_clock::time_point expires_at;
  // If set, this is the interest of all the caller's watches, whatever they ask for.
  std::shared_ptr<const v1::Interest> interest;
};

// PERMISSION_DENIED unless the world is one of the caller's.
absl::Status RequireWorld(const Caller& caller, std::string_view world);

// PERMISSION_DENIED unless the caller has one of the roles.
absl::Status RequireRole(const Caller& caller, std::initializer_list<Role> roles);

// What is wrong with a token.
enum class Flaw : uint8_t { kMissing, kMalformed, kSignature, kExpired, kMisdirected };

// Any error is UNAUTHENTICATED, and never quotes the token.
struct Verdict {
  absl::StatusOr<Caller> caller;
  Flaw flaw{};

  static Verdict No(Flaw flaw, std::string_view why) {
    return {absl::UnauthenticatedError(why), flaw};
  }
};

// Signs and checks Arbiter's own tokens, with HS256. Thread-safe.
class Key {
 public:
  static constexpr size_t kMinBytes = 32;

  // Space around the secret, such as a file's last newline, is not part of it.
  static absl::StatusOr<Key> FromSecret(std::string_view secret);
  static std::string NewSecret();

  std::string Sign(const Caller& caller, std::chrono::seconds lifetime) const;

  // Takes the value of an `authorization` header.
  Verdict Verify(std::string_view authorization) const;

 private:
  explicit Key(std::string_view secret) : secret_(secret) {}

  std::string secret_;
};

}  // namespace arbiter::auth

#endif  // ARBITER_SERVICES_AUTH_TOKENS_H_
