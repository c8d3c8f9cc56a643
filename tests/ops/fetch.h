// HTTP requests, with or without TLS.

#ifndef ARBITER_TESTS_OPS_FETCH_H_
#define ARBITER_TESTS_OPS_FETCH_H_

#include <string>

#include "services/runtime/posix/host_port.h"

namespace arbiter::test {

struct Endpoint {
  HostPort address;
  bool tls = false;
  // What its certificate is checked against. Without an authority, in PEM form, any will do.
  std::string authority;
  std::string name;
};

// These give the whole response, or nothing if there was no connection.
std::string Get(const Endpoint& endpoint, const std::string& path);
// Calls the API as a web page at `origin` would.
std::string Post(const Endpoint& endpoint, const std::string& origin, const std::string& token,
                 const std::string& method, const std::string& json);

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_OPS_FETCH_H_
