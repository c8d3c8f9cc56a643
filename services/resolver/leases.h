// Which resolver serves each partition, as this resolver last heard. Leases keep caches warm and
// stop two resolvers from starving each other. A wrong lease loses no data. So leases that cannot
// be renewed stay unchanged, and the loss of one server of a Redis cluster does not stop every
// world.

#ifndef ARBITER_SERVICES_RESOLVER_LEASES_H_
#define ARBITER_SERVICES_RESOLVER_LEASES_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "services/resolver/environment.h"

namespace arbiter::resolver {

class Leases {
 public:
  // Starts renewing the leases. `on_gained` is called for each partition that this resolver gains.
  Leases(Environment& env, std::function<void(uint32_t partition)> on_gained);

  // Whether the leases are known.
  absl::Status status() const;

  // The address of the resolver that leases the world's partition, or "".
  const std::string& HolderOf(std::string_view world) const;
  bool Holds(std::string_view world) const { return HolderOf(world) == env_.options.address; }
  std::vector<uint32_t> Held() const;

  // Hands every lease to the other resolvers, and takes no more.
  void Leave(Task done);

 private:
  void Renew();
  void Adopt(std::vector<std::string> holders);

  Environment& env_;
  std::function<void(uint32_t)> on_gained_;
  std::vector<std::string> holders_;
  bool leaving_ = false;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_LEASES_H_
