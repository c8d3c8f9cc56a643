// How much each subject may ask of this gateway: a rate of requests, and for a player, a number of
// open streams.

#ifndef ARBITER_SERVICES_GATEWAY_CALLS_RATE_LIMITER_H_
#define ARBITER_SERVICES_GATEWAY_CALLS_RATE_LIMITER_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "services/auth/caller.h"
#include "services/gateway/core/environment.h"

namespace arbiter::gateway {

class RateLimiter {
 public:
  static constexpr size_t kMaxPlayerStreams = 32;

  explicit RateLimiter(Environment& env);

  // A player's request costs at least one for each KiB.
  static double CostOfBytes(size_t bytes) { return static_cast<double>(bytes) / 1024; }
  // Whether an error is this class's, as opposed to that of a busy world or gateway.
  static bool IsOverLimit(const absl::Status& status);

  // Charges the caller `cost` requests. Up to two seconds of unused rate can be saved up. An error
  // is RESOURCE_EXHAUSTED, with a retry hint, and charges nothing.
  absl::Status Charge(const auth::Caller& caller, double cost);
  // Counts a session or a watch against the caller's stream limit, for as long as `stream` lives.
  absl::Status Hold(const auth::Caller& caller, std::weak_ptr<const void> stream);

 private:
  struct Account {
    double debt = 0;  // In seconds.
    Micros as_of{};
    std::vector<std::weak_ptr<const void>> streams;
  };

  void Refill(Account& account) const;
  absl::Status Refuse(const auth::Caller& caller, std::string_view why, Micros wait) const;

  Environment& env_;
  absl::flat_hash_map<std::pair<auth::Role, std::string>, Account> accounts_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_CALLS_RATE_LIMITER_H_
