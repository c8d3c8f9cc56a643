#include "cli/remote.h"

#include <optional>

#include "absl/status/status_macros.h"
#include "absl/time/clock.h"
#include "cli/files/text_file.h"

namespace arbiter::cli {
namespace {

constexpr auto kTokenLifetime = std::chrono::hours(1);
constexpr absl::Duration kPollInterval = absl::Milliseconds(250);

absl::StatusOr<std::string> TokenFor(const Remote& remote) {
  if (!remote.token.empty()) return remote.token;
  const absl::StatusOr<auth::Key> key = LoadKey(remote.key);
  ABSL_RETURN_IF_ERROR(key.status()).SetPrepend()
      << "there is no --token, and no key to sign one: ";
  return key->Sign({auth::Role::kAdmin, remote.subject},
                   kTokenLifetime + std::chrono::ceil<std::chrono::seconds>(remote.wait));
}

absl::StatusOr<std::optional<client::Tls>> TlsFor(const Remote& remote) {
  if (!remote.tls && remote.authority_file.empty() && remote.tls_name.empty()) return std::nullopt;
  const absl::StatusOr<std::string> authority =
      remote.authority_file.empty() ? "" : ReadTextFile(remote.authority_file);
  ABSL_RETURN_IF_ERROR(authority.status()).SetPrepend() << remote.authority_file << ": ";
  return client::Tls{*authority, remote.tls_name};
}

// Even a NOT_FOUND for a world needs a gateway, a resolver and Redis. Each attempt uses a new
// channel, which resolves the name again and has no backoff to wait for.
absl::Status AwaitService(const Remote& remote, const std::string& token,
                          const std::optional<client::Tls>& tls) {
  v1::GetWorldRequest request;
  request.set_world("any");
  for (const absl::Time deadline = absl::Now() + absl::FromChrono(remote.wait);;
       absl::SleepFor(kPollInterval)) {
    absl::Status status = client::Client(remote.address, token, tls)
                              .Call(&client::Client::Stub::GetWorld, request)
                              .status();
    if (!absl::IsUnavailable(status) && !absl::IsDeadlineExceeded(status)) return absl::OkStatus();
    if (absl::Now() >= deadline) return status;
  }
}

}  // namespace

absl::StatusOr<client::Client> Connect(const Remote& remote) {
  ABSL_ASSIGN_OR_RETURN(const std::string token, TokenFor(remote));
  ABSL_ASSIGN_OR_RETURN(const std::optional<client::Tls> tls, TlsFor(remote));
  if (remote.wait.count() > 0) {
    ABSL_RETURN_IF_ERROR(AwaitService(remote, token, tls)).SetPrepend()
        << remote.address << " was not serving within " << absl::FromChrono(remote.wait) << ": ";
  }
  return client::Client(remote.address, token, tls);
}

}  // namespace arbiter::cli
