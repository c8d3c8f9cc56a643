#include "services/gateway/calls/rate_limiter.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "protocol/errors.h"

namespace arbiter::gateway {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::string_view kOverLimit = "arbiter/over_limit";
constexpr double kMaxDebt = 2;
constexpr auto kSweepInterval = std::chrono::seconds(10);

}  // namespace

RateLimiter::RateLimiter(Environment& env) : env_(env) {
  env_.executor.Every(kSweepInterval, [this] {
    absl::erase_if(accounts_, [this](auto& entry) {
      Refill(entry.second);
      return entry.second.debt == 0 && entry.second.streams.empty();
    });
  });
}

bool RateLimiter::IsOverLimit(const absl::Status& status) {
  return status.GetPayload(kOverLimit).has_value();
}

absl::Status RateLimiter::Charge(const auth::Caller& caller, double cost) {
  const uint32_t rate =
      caller.role == auth::Role::kPlayer ? env_.options.player_rate : env_.options.server_rate;
  if (rate == 0 || caller.role == auth::Role::kAdmin) return absl::OkStatus();
  Account& account = accounts_[{caller.role, caller.subject}];
  Refill(account);
  // The cost is capped, so that even the most expensive request is eventually allowed at any rate.
  const double debt = account.debt + std::min(cost / rate, kMaxDebt);
  if (debt > kMaxDebt) {
    return Refuse(caller,
                  absl::StrCat("this subject is past its limit of ", rate, " requests a second"),
                  std::chrono::ceil<Micros>(Seconds(debt - kMaxDebt)));
  }
  account.debt = debt;
  return absl::OkStatus();
}

absl::Status RateLimiter::Hold(const auth::Caller& caller, std::weak_ptr<const void> stream) {
  if (caller.role != auth::Role::kPlayer) return absl::OkStatus();
  Account& account = accounts_[{caller.role, caller.subject}];
  Refill(account);
  if (account.streams.size() >= kMaxPlayerStreams)
    return Refuse(caller,
                  absl::StrCat("this subject has ", kMaxPlayerStreams,
                               " sessions and watches open, which is the limit"),
                  std::chrono::seconds(1));
  account.streams.push_back(std::move(stream));
  return absl::OkStatus();
}

void RateLimiter::Refill(Account& account) const {
  const Micros now = env_.clock.Now();
  account.debt =
      std::max(0.0, account.debt - Seconds(now - std::exchange(account.as_of, now)).count());
  std::erase_if(account.streams, [](const auto& stream) { return stream.expired(); });
}

absl::Status RateLimiter::Refuse(const auth::Caller& caller, std::string_view why,
                                 Micros wait) const {
  env_.metrics.rate_limited.Increment();
  kLog.WriteRateLimited(Level::kWarning, "rate limited",
                        {{"subject", caller.subject}, {"role", auth::NameOf(caller.role)}});
  absl::Status error = WithRetryHint(absl::ResourceExhaustedError(why), wait);
  error.SetPayload(kOverLimit, absl::Cord());
  return error;
}

}  // namespace arbiter::gateway
