// A world's version as Redis holds it.
//
// Format 1 stored the version alone. Format 2 puts "2:" before it, so a resolver of format 1 can
// neither read a world that format 2 has written to, nor pass its version check.

#ifndef ARBITER_SERVICES_STORE_REDIS_STORED_VERSION_H_
#define ARBITER_SERVICES_STORE_REDIS_STORED_VERSION_H_

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/strip.h"
#include "services/store/redis/redis_reply.h"
#include "services/store/store.h"

namespace arbiter::store {

// Empty for a world with no commits.
inline std::string StoredForm(const Version& version) {
  return version == Version{} ? "" : "2:" + version.ToString();
}

inline absl::StatusOr<Version> ToVersion(const Reply& reply) {
  if (reply.kind == Reply::Kind::kNil) return Version{};
  if (const std::optional<Version> version = Version::Parse(absl::StripPrefix(reply.text, "2:")))
    return *version;
  return absl::DataLossError("the world's version in Redis is damaged");
}

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_STORED_VERSION_H_
