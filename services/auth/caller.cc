#include "services/auth/caller.h"

#include <array>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "common/names.h"

namespace arbiter::auth {
namespace {

constexpr auto kRoleNames =
    std::to_array<std::string_view>({"admin", "server", "player", "gateway", "support"});

}  // namespace

std::string_view NameOf(Role role) { return kRoleNames[static_cast<size_t>(role)]; }

std::optional<Role> RoleNamed(std::string_view name) {
  const auto* found = absl::c_find(kRoleNames, name);
  if (found == kRoleNames.end()) return std::nullopt;
  return static_cast<Role>(found - kRoleNames.begin());
}

absl::Status RequireRole(const Caller& caller, std::initializer_list<Role> roles) {
  if (absl::c_linear_search(roles, caller.role)) return absl::OkStatus();
  const std::string needed =
      absl::StrJoin(roles, " or ", [](std::string* out, Role role) { *out += NameOf(role); });
  return absl::PermissionDeniedError(absl::StrCat("this call needs the role ", needed,
                                                  ", and the token has ", NameOf(caller.role)));
}

absl::Status RequireWorld(const Caller& caller, std::string_view world) {
  const auto covers = [&](std::string_view pattern) {
    return pattern == world || (absl::ConsumeSuffix(&pattern, "*") && world.starts_with(pattern));
  };
  if (caller.worlds == nullptr ? caller.role != Role::kPlayer
                               : absl::c_any_of(*caller.worlds, covers))
    return absl::OkStatus();
  const bool has_none = caller.worlds == nullptr || caller.worlds->empty();
  return absl::PermissionDeniedError(absl::StrCat(
      "world: ", Quoted(world), " is not in the token's claim worlds",
      has_none ? ", which is empty or missing. For a login service's tokens, give the gateway "
                 "--jwt-worlds-claim or --jwt-default-worlds"
               : ""));
}

}  // namespace arbiter::auth
