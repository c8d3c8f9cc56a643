#include "services/store/store.h"

#include "absl/crc/crc32c.h"

namespace arbiter::store {

uint32_t PartitionOf(std::string_view world, uint32_t partitions) {
  return static_cast<uint32_t>(absl::ComputeCrc32c(world)) % partitions;
}

}  // namespace arbiter::store
