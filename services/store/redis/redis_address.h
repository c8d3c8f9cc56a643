// Where a Redis is, and how to log in.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_ADDRESS_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_ADDRESS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "services/runtime/posix/host_port.h"

namespace arbiter::store {

struct RedisLogin {
  std::string user;
  std::string password;
};

struct RedisAddress {
  enum class Form : uint8_t { kSingle, kSentinel, kCluster };

  Form form = Form::kSingle;
  bool tls = false;
  // The server, the sentinels, or any of a cluster's nodes. There is at least one.
  std::vector<HostPort> servers;
  std::string service;  // The name by which sentinels know the primary.
  RedisLogin login;
  uint32_t database = 0;

  //   redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]
  //   redis+sentinel://[[USER]:PASSWORD@]HOST[:PORT],.../SERVICE[/DATABASE]
  //   redis+cluster://[[USER]:PASSWORD@]HOST[:PORT],...
  //
  // Each form uses TLS if it starts with rediss. An error never quotes the URL.
  static absl::StatusOr<RedisAddress> Parse(std::string_view url);
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_ADDRESS_H_
