// Who is calling, and what it may reach.

#ifndef ARBITER_SERVICES_AUTH_CALLER_H_
#define ARBITER_SERVICES_AUTH_CALLER_H_

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "arbiter/v1/service.pb.h"

namespace arbiter::auth {

enum class Role : uint8_t { kAdmin, kServer, kPlayer, kGateway, kSupport };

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

// Whether the role is a person's, whose every change is logged and recorded.
inline bool IsStaff(Role role) { return role == Role::kAdmin || role == Role::kSupport; }

}  // namespace arbiter::auth

#endif  // ARBITER_SERVICES_AUTH_CALLER_H_
