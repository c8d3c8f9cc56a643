// The certificates of a service. Their files are read again while it runs, so they can be renewed.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_TLS_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_TLS_H_

#include <chrono>
#include <string>

namespace arbiter {

inline constexpr std::chrono::seconds kTlsRefresh{5};

// Without a certificate, there is no TLS.
struct TlsOptions {
  std::string certificate_file;
  std::string key_file;
  // The CA of resolvers' certificates, and with `mutual`, of gateways'. Defaults to the system's.
  std::string authority_file;
  // Whether a resolver takes only gateways that show a certificate.
  bool mutual = false;
  // The name in resolvers' certificates. The default is the host of each one's address.
  std::string resolver_name;

  bool enabled() const { return !certificate_file.empty(); }
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_TLS_H_
