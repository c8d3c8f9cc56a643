#include "services/gateway/routing/digests.h"

#include <algorithm>

#include "absl/random/distributions.h"
#include "absl/strings/str_cat.h"
#include "boost/hash2/sha2.hpp"
#include "protocol/request_id.h"

namespace arbiter::gateway {
namespace {

constexpr std::string_view kZeroByte("\0", 1);

Sha256 PortableSha256(std::string_view bytes) {
  boost::hash2::sha2_256 hash;
  hash.update(bytes.data(), bytes.size());
  Sha256 sha{};
  std::ranges::copy(hash.result(), sha.begin());
  return sha;
}

Sha256 (*sha256)(std::string_view) = PortableSha256;

absl::uint128 Digest(std::string_view bytes) {
  const Sha256 sha = sha256(bytes);
  absl::uint128 digest = 0;
  for (size_t i = 0; i < sizeof(digest); ++i) digest = (digest << 8) | sha[i];
  return digest;
}

}  // namespace

void UseSha256(Sha256 (*function)(std::string_view)) { sha256 = function; }

RequestId RandomRequestId(absl::BitGenRef random) {
  return absl::MakeUint128(absl::Uniform<uint64_t>(random), absl::Uniform<uint64_t>(random));
}

RequestId KeyedRequestId(std::string_view world, const auth::Caller& caller, std::string_view key) {
  std::string name = absl::StrCat(world, kZeroByte, caller.subject, kZeroByte, key);
  if (caller.role == auth::Role::kPlayer) absl::StrAppend(&name, kZeroByte, "player");
  return Digest(name);
}

RequestId ReceiptRequestId(std::string_view character, std::string_view receipt) {
  return Digest(absl::StrCat(kZeroByte, character, kZeroByte, receipt));
}

uint64_t Fingerprint(std::string_view command) { return absl::Uint128High64(Digest(command)); }

std::string PackId(const internal::StoredPack& pack) {
  std::string bytes;
  for (const v1::PackFile& file : pack.files()) {
    for (const std::string* part : {&file.path(), &file.under_key(), &file.text()})
      absl::StrAppend(&bytes, part->size(), ":", *part);
  }
  return FormatRequestId(Digest(bytes));
}

}  // namespace arbiter::gateway
