// Which server is the primary for each key: the one that was given, the one that sentinels name, or
// the one that has the key's slot in a cluster. It may be out of date, which servers then say.
//
// One sentinel or node is polled at intervals. While something is wrong they are polled in turn,
// since any one of them may be cut off from the others.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_TOPOLOGY_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_TOPOLOGY_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "services/store/redis/redis_dialer.h"

namespace arbiter::store {

using Slot = uint16_t;

Slot SlotOf(std::string_view key);

class RedisTopology {
 public:
  // `on_news` runs when a primary or the status changes.
  RedisTopology(const RedisDialer& dialer, std::function<void()> on_news);

  // Whether primaries are known.
  const absl::Status& status() const { return status_; }
  const std::vector<HostPort>& primaries() const { return primaries_; }
  // Null if the slot has no primary.
  const HostPort* PrimaryOf(Slot slot) const;

  // Records a MOVED redirect from a cluster node.
  void NoteMoved(Slot slot, const HostPort& primary);
  // Reports that a primary has failed, or was the wrong one.
  void Doubt();

 private:
  struct Range {
    int64_t first;
    int64_t last;
    HostPort primary;
  };

  void Ask();
  absl::Status ReadSentinel(const Reply& reply);
  absl::Status ReadSlots(const Reply& reply, const HostPort& informant);
  void Adopt(const std::vector<Range>& ranges);

  const RedisDialer& dialer_;
  std::function<void()> on_news_;
  absl::Status status_ = absl::UnavailableError("connecting to Redis");
  std::vector<HostPort> primaries_;
  std::vector<uint16_t> owners_;  // By slot: an index into the primaries, or past their end.

  std::vector<HostPort> informants_;
  std::map<HostPort, std::shared_ptr<RedisConnection>> connections_;
  size_t turn_ = 0;
  bool in_doubt_ = false;
  Micros asked_at_{};
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_TOPOLOGY_H_
