#include "services/auth/jwt/game_keys.h"

#include <array>
#include <memory>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "services/auth/jwt/claims.h"

namespace arbiter::auth {
namespace {

using Jwk = jwt::jwk<jwt::traits::kazuho_picojson>;
using Worlds = std::vector<std::string>;

constexpr int kFewestRsaBits = 2048;
constexpr std::string_view kPemStart = "-----BEGIN";

// Rejects weak keys, such as one with an RSA exponent of 1, with which anyone can sign.
bool IsSound(EVP_PKEY* key) {
  const std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)> context(
      EVP_PKEY_CTX_new(key, nullptr), EVP_PKEY_CTX_free);
  return EVP_PKEY_public_check(context.get()) == 1;
}

bool IsP256(const EVP_PKEY* key) {
  std::array<char, 64> curve{};
  return EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr) == 1 &&
         std::string_view(curve.data()) == SN_X9_62_prime256v1;
}

class Keys final : public GameKeys {
 public:
  explicit Keys(Policy policy) : policy_(std::move(policy)) {}

  size_t size() const override { return verifiers_.size(); }
  const std::vector<std::string>& errors() const override { return errors_; }

  void Add(const File& file) {
    const size_t before = size() + errors_.size();
    Try(file.name, [&] { return AddFile(file); });
    if (size() + errors_.size() == before)
      errors_.push_back(file.name + ": there is no key for HS256, RS256 or ES256");
  }

  Verdict Verify(std::string_view authorization) const override {
    return Examine(authorization, [&](const Jwt& token) {
      const bool is_server = policy_.allow_servers && RoleClaim(token) == Role::kServer;
      Verdict verdict = Verdict::No(Flaw::kSignature,
                                    "the token was not signed with a key that this service has");
      for (const Verifier& verifier : verifiers_) {
        std::error_code error;
        verifier.verify(token, error);
        verdict = CallerOf(token, error, is_server ? Role::kServer : Role::kPlayer,
                           {policy_.subject_claim, policy_.worlds_claim});
        if (verdict.caller.ok() || verdict.flaw != Flaw::kSignature) break;
      }
      // A misnamed claim must not give a server every world.
      if (verdict.caller.ok() && verdict.caller->worlds == nullptr)
        verdict.caller->worlds = is_server ? no_worlds_ : default_worlds_;
      return verdict;
    });
  }

 private:
  void Try(std::string_view place, absl::FunctionRef<absl::Status()> add) try {
    if (const absl::Status added = add(); !added.ok())
      errors_.push_back(absl::StrCat(place, ": ", added.message()));
  } catch (const std::exception& error) {
    errors_.push_back(absl::StrCat(
        place, ": this is not the public key or key set that its name says: ", error.what()));
  }

  absl::Status AddFile(const File& file) {
    if (absl::EndsWithIgnoreCase(file.name, ".secret"))
      return AddSecret(absl::StripAsciiWhitespace(file.text));
    if (absl::EndsWithIgnoreCase(file.name, ".pem"))
      return AddPublicKey(std::string(absl::StripAsciiWhitespace(file.text)));
    if (!absl::EndsWithIgnoreCase(file.name, ".json"))
      return absl::InvalidArgumentError(
          "name it .pem for a public key, .json for a key set, or .secret for a secret");
    // jwt::parse_jwks would give up on the whole set for one entry that is not an object.
    picojson::value set;
    if (!picojson::parse(set, file.text).empty() || !set.is<picojson::object>() ||
        !set.get("keys").is<picojson::array>()) {
      return absl::InvalidArgumentError(
          R"(this is not the public key or key set that its name says: expected {"keys": [...]})");
    }
    int number = 0;
    for (const picojson::value& key : set.get("keys").get<picojson::array>()) {
      std::string place = absl::StrCat(file.name, ": key ", ++number);
      if (key.is<picojson::object>() && key.contains("kid"))
        absl::StrAppend(&place, ", ", Quoted(key.get("kid").to_str()));
      Try(place, [&] { return AddJwk(Jwk(key)); });
    }
    return absl::OkStatus();
  }

  // A key set can also hold encryption keys or keys of other kinds. Tokens signed with those are
  // never accepted.
  absl::Status AddJwk(const Jwk& key) {
    const auto claim = [&](const std::string& name) {
      return key.has_jwk_claim(name) ? key.get_jwk_claim(name).as_string() : "";
    };
    if (claim("use") == "enc") return absl::OkStatus();
    if (claim("kty") == "RSA")
      return AddPublicKey(
          jwt::helper::create_public_key_from_rsa_components(claim("n"), claim("e")));
    if (claim("kty") == "EC" && claim("crv") == "P-256")
      return AddPublicKey(
          jwt::helper::create_public_key_from_ec_components("P-256", claim("x"), claim("y")));
    if (claim("kty") != "oct") return absl::OkStatus();
    std::string secret;
    return absl::WebSafeBase64Unescape(claim("k"), &secret)
               ? AddSecret(secret)
               : absl::InvalidArgumentError("its k is not in base64url");
  }

  absl::Status AddSecret(std::string_view secret) {
    if (secret.size() < Key::kMinBytes)
      return absl::InvalidArgumentError("a secret needs at least 32 bytes");
    if (absl::StrContains(secret, kPemStart))
      return absl::InvalidArgumentError("this is in PEM form, so it is no secret; name it .pem");
    Allow(jwt::algorithm::hs256(std::string(secret)));
    return absl::OkStatus();
  }

  absl::Status AddPublicKey(const std::string& pem) {
    const jwt::helper::evp_pkey_handle key = jwt::helper::load_public_key_from_string(pem);
    const bool is_rsa = EVP_PKEY_get_base_id(key.get()) == EVP_PKEY_RSA;
    if (is_rsa ? EVP_PKEY_get_bits(key.get()) < kFewestRsaBits : !IsP256(key.get()))
      return absl::InvalidArgumentError("a public key must be RSA of 2,048 bits or more, or P-256");
    if (!IsSound(key.get()))
      return absl::InvalidArgumentError("this public key's numbers are not those of a sound key");
    is_rsa ? Allow(jwt::algorithm::rs256(pem)) : Allow(jwt::algorithm::es256(pem));
    return absl::OkStatus();
  }

  void Allow(const auto& algorithm) {
    verifiers_.push_back(NewVerifier()
                             .allow_algorithm(algorithm)
                             .with_issuer(policy_.issuer)
                             .with_audience(policy_.audience));
  }

  const Policy policy_;
  const std::shared_ptr<const Worlds> no_worlds_ = std::make_shared<Worlds>();
  const std::shared_ptr<const Worlds> default_worlds_ =
      std::make_shared<Worlds>(policy_.default_worlds);
  std::vector<Verifier> verifiers_;
  std::vector<std::string> errors_;
};

}  // namespace

std::shared_ptr<const GameKeys> GameKeys::Load(const std::vector<File>& files,
                                               const Policy& policy) {
  auto keys = std::make_shared<Keys>(policy);
  for (const File& file : files) keys->Add(file);
  return keys;
}

}  // namespace arbiter::auth
