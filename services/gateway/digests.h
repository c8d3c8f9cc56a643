// The hashes that give requests and packs their identity. They are stored, so they never change.

#ifndef ARBITER_SERVICES_GATEWAY_DIGESTS_H_
#define ARBITER_SERVICES_GATEWAY_DIGESTS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/random/bit_gen_ref.h"
#include "arbiter/v1/storage.pb.h"
#include "services/auth/tokens.h"

namespace arbiter::gateway {

std::string RandomRequestId(absl::BitGenRef random);

// The first 16 bytes of the SHA-256 of `world`, a zero byte, `subject`, a zero byte and `key`, in
// hexadecimal. Neither `world` nor `key` can hold a zero byte, so the parts cannot run together.
// A player's has a zero byte and `player` after that, so that it cannot take a server's name.
std::string KeyedRequestId(std::string_view world, const auth::Caller& caller,
                           std::string_view key);

// `command` is from EncodePlainly.
uint64_t Fingerprint(std::string_view command);

std::string PackId(const v1::StoredPack& pack);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_DIGESTS_H_
