// Tells a service who is calling.

#ifndef ARBITER_SERVICES_AUTH_AUTHENTICATOR_H_
#define ARBITER_SERVICES_AUTH_AUTHENTICATOR_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "services/auth/caller.h"

namespace arbiter::auth {

class Authenticator {
 public:
  virtual ~Authenticator() = default;

  // Changes with the keys. A token accepted under another version must be checked again.
  virtual uint64_t keys_version() const = 0;

  // Takes the value of an `authorization` header. `peer` says where the call came from.
  virtual absl::StatusOr<Caller> Identify(std::string_view authorization,
                                          absl::FunctionRef<std::string()> peer) const = 0;
};

}  // namespace arbiter::auth

#endif  // ARBITER_SERVICES_AUTH_AUTHENTICATOR_H_
