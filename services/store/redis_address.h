// Where a Redis is, and how to log in.

#ifndef ARBITER_SERVICES_STORE_REDIS_ADDRESS_H_
#define ARBITER_SERVICES_STORE_REDIS_ADDRESS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "services/runtime/host_port.h"

namespace arbiter::store {

struct RedisAddress {
  HostPort server;
  std::string user;
  std::string password;
  uint32_t database = 0;

  // redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]. An error never quotes the URL.
  static absl::StatusOr<RedisAddress> Parse(std::string_view url);
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_ADDRESS_H_
