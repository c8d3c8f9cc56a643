// The hashes that give requests and packs their identity. They are stored, so they never change.

#ifndef ARBITER_SERVICES_GATEWAY_ROUTING_DIGESTS_H_
#define ARBITER_SERVICES_GATEWAY_ROUTING_DIGESTS_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/random/bit_gen_ref.h"
#include "arbiter/internal/storage.pb.h"
#include "protocol/request_id.h"
#include "services/auth/caller.h"

namespace arbiter::gateway {

using Sha256 = std::array<unsigned char, 32>;

// Replaces the portable SHA-256 with a faster one. Call it before any other thread starts.
void UseSha256(Sha256 (*function)(std::string_view bytes));

RequestId RandomRequestId(absl::BitGenRef random);

// The first 16 bytes of the SHA-256 of `world`, a zero byte, `subject`, a zero byte and `key`.
// Neither `world` nor `key` can hold a zero byte, so the parts cannot run together. For a player, a
// zero byte and `player` are appended, so that the ID cannot match a server's.
RequestId KeyedRequestId(std::string_view world, const auth::Caller& caller, std::string_view key);

// The same hash of a zero byte, `character`, a zero byte and `receipt`. No world's ID is empty, so
// it cannot match a key's.
RequestId ReceiptRequestId(std::string_view character, std::string_view receipt);

// `command` is from EncodePlainly.
uint64_t Fingerprint(std::string_view command);

std::string PackId(const internal::StoredPack& pack);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ROUTING_DIGESTS_H_
