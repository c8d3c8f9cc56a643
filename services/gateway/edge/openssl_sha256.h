// SHA-256 with the processor's own instructions, where it has them.

#ifndef ARBITER_SERVICES_GATEWAY_EDGE_OPENSSL_SHA256_H_
#define ARBITER_SERVICES_GATEWAY_EDGE_OPENSSL_SHA256_H_

#include <string_view>

#include "services/gateway/routing/digests.h"

namespace arbiter::gateway {

Sha256 OpenSslSha256(std::string_view bytes);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_EDGE_OPENSSL_SHA256_H_
