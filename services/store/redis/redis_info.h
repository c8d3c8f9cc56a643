// What a Redis server says about itself, in the text of INFO and CLUSTER NODES.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_INFO_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_INFO_H_

#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace arbiter::store {

class RedisInfo {
 public:
  // `text` must outlive this object.
  explicit RedisInfo(std::string_view text);

  // These give "" and 0 for a field that the server leaves out.
  std::string_view Text(std::string_view field) const;
  uint64_t Number(std::string_view field) const;

  // Counts the replicas that have a full copy, but not those still in their first sync.
  uint32_t OnlineReplicas() const;

 private:
  absl::flat_hash_map<std::string_view, std::string_view> fields_;
};

// The replicas of the node that gave this reply to CLUSTER NODES, including those that are down.
uint32_t CountClusterReplicas(std::string_view nodes);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_INFO_H_
