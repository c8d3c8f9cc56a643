#include "services/resolver/leases.h"

#include <algorithm>
#include <utility>

#include "absl/base/no_destructor.h"

namespace arbiter::resolver {
namespace {

constexpr int kRenewalsPerLease = 6;
constexpr Micros kRetryAfterFailure = std::chrono::milliseconds(50);

}  // namespace

Leases::Leases(Environment& env, std::function<void(uint32_t)> on_gained)
    : env_(env), on_gained_(std::move(on_gained)) {
  env_.executor.Post([this] { Renew(); });
}

absl::Status Leases::status() const {
  if (absl::Status store = env_.store.status(); !store.ok()) return store;
  if (leaving_) return absl::UnavailableError("this resolver is stopping");
  if (holders_.empty()) return absl::UnavailableError("this resolver has no leases yet");
  return absl::OkStatus();
}

const std::string& Leases::HolderOf(std::string_view world) const {
  static const absl::NoDestructor<std::string> nobody;
  if (holders_.empty()) return *nobody;
  return holders_[store::PartitionOf(world, static_cast<uint32_t>(holders_.size()))];
}

std::vector<uint32_t> Leases::Held() const {
  std::vector<uint32_t> held;
  for (uint32_t partition = 0; partition < holders_.size(); ++partition) {
    if (holders_[partition] == env_.options.address) held.push_back(partition);
  }
  return held;
}

void Leases::Leave(Task done) {
  leaving_ = true;
  env_.store.RenewLeases(
      env_.options.address, Micros(0),
      [this, done = std::move(done)](absl::StatusOr<std::vector<std::string>> holders) mutable {
        Adopt(std::move(holders).value_or(std::vector<std::string>()));
        std::move(done)();
      });
}

void Leases::Renew() {
  if (leaving_) return;
  const Micros lease = env_.options.lease;
  env_.store.RenewLeases(
      env_.options.address, lease, [this, lease](absl::StatusOr<std::vector<std::string>> holders) {
        env_.executor.After(holders.ok() ? lease / kRenewalsPerLease : kRetryAfterFailure,
                            [this] { Renew(); });
        if (holders.ok() && !leaving_) Adopt(*std::move(holders));
      });
}

void Leases::Adopt(std::vector<std::string> holders) {
  const std::vector<uint32_t> before = Held();
  holders_ = std::move(holders);
  const std::vector<uint32_t> held = Held();
  env_.metrics.leased_partitions.Set(static_cast<double>(held.size()));
  for (const uint32_t partition : held) {
    if (!std::ranges::binary_search(before, partition)) on_gained_(partition);
  }
}

}  // namespace arbiter::resolver
