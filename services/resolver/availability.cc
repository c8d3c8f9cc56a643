#include "services/resolver/availability.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace arbiter::resolver {
namespace {

// A shorter gap is only a late update, or a lease changing hands.
constexpr Micros kShortestOutage = std::chrono::seconds(3);
// How long callers and watchers get to come back after an outage.
constexpr Micros kTimeToReturn = std::chrono::minutes(1);
constexpr size_t kMaxOutages = 64;

Micros LengthOf(const store::Outage& outage) { return outage.to - outage.from; }

// Returns whether the time since the last update was an outage.
bool CloseGap(store::Availability& availability, Micros now) {
  if (now - availability.until < kShortestOutage) return false;
  std::vector<store::Outage>& outages = availability.outages;
  outages.push_back({availability.until, now});
  if (outages.size() > kMaxOutages) {
    // Merges the shortest outage into the next. Counting it as later can only delay an expiry.
    const auto shortest =
        std::ranges::min_element(outages.begin(), outages.end() - 1, {}, LengthOf);
    (shortest + 1)->from -= LengthOf(*shortest);
    outages.erase(shortest);
  }
  return true;
}

void Update(store::Store& store, uint32_t partition) {
  store.ReadAvailability(
      partition, [&store, partition](absl::StatusOr<store::Availability> stored) {
        if (!stored.ok()) return;
        const Micros now = store.Now();
        const bool changed = CloseGap(*stored, now);
        store.WriteAvailability(partition, now,
                                changed ? std::optional(stored->outages) : std::nullopt);
      });
}

}  // namespace

void RecordAvailability(store::Store& store, std::vector<uint32_t> partitions) {
  store.HasGateway([&store, partitions = std::move(partitions)](const absl::StatusOr<bool>& has) {
    if (!has.value_or(false)) return;
    for (const uint32_t partition : partitions) Update(store, partition);
  });
}

Micros ExpiryAfterOutages(Micros expires_at, Micros expire_after, store::Availability availability,
                          Micros now) {
  CloseGap(availability, now);
  const Micros unused_since = expires_at - expire_after;
  for (const store::Outage& outage : availability.outages) {
    if (outage.to <= unused_since) continue;
    expires_at += outage.to - std::max(outage.from, unused_since);
    expires_at = std::max(expires_at, outage.to + std::min(expire_after, kTimeToReturn));
  }
  return expires_at;
}

}  // namespace arbiter::resolver
