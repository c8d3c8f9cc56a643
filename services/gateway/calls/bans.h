// The subjects whose tokens are refused. Every gateway holds them all, and polls the store for
// changes. An admin cannot be banned, so that somebody can always lift a ban.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_BANS_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_BANS_H_

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/status/statusor.h"
#include "arbiter/v1/service.pb.h"
#include "services/auth/caller.h"
#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

class Bans {
 public:
  explicit Bans(Environment& env);

  // UNAVAILABLE until all have been read once.
  absl::Status status() const;
  // PERMISSION_DENIED if the subject is banned.
  absl::Status Check(auth::Role role, std::string_view subject) const;
  // Calls `listener` after each change, for as long as it lives.
  void Listen(std::weak_ptr<const std::function<void()>> listener);

  // Both are in force on this gateway by the time that `done` runs.
  void Impose(const v1::Ban& ban, Callback<absl::Status> done) { Put(ban, false, std::move(done)); }
  void Lift(const v1::Ban& ban, Callback<absl::Status> done) { Put(ban, true, std::move(done)); }
  void List(std::string after, size_t subjects,
            Callback<absl::StatusOr<v1::ListBansResponse>> done);

 private:
  // A player's, then a server's.
  using OfSubject = std::array<std::optional<v1::Ban>, 2>;

  void Put(const v1::Ban& ban, bool lifted, Callback<absl::Status> done);
  void Poll();
  void Refresh(Callback<absl::Status> done);
  absl::Status Apply(const store::BanRecord& change);
  void Notify();
  bool IsInForce(const std::optional<v1::Ban>& ban) const;

  Environment& env_;
  absl::btree_map<std::string, OfSubject> bans_;
  Micros read_until_{};
  bool loaded_ = false;
  std::vector<std::weak_ptr<const std::function<void()>>> listeners_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_BANS_H_
