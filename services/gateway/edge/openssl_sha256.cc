#include "services/gateway/edge/openssl_sha256.h"

#include <memory>

#include "absl/log/check.h"
#include "openssl/evp.h"

namespace arbiter::gateway {

Sha256 OpenSslSha256(std::string_view bytes) {
  Sha256 sha{};
  // Looking the algorithm up each time, as SHA256() does, would take longer than the digest.
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(
      EVP_MD_CTX_new(), EVP_MD_CTX_free);
  CHECK(EVP_DigestInit_ex2(context.get(), algorithm, nullptr) == 1 &&
        EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) == 1 &&
        EVP_DigestFinal_ex(context.get(), sha.data(), nullptr) == 1);
  return sha;
}

}  // namespace arbiter::gateway
