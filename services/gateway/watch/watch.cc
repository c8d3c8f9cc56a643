#include "services/gateway/watch/watch.h"

#include <utility>

namespace arbiter::gateway {

void Deliver(const std::weak_ptr<Watch>& weak, const std::vector<Update>& updates) {
  for (const Update& update : updates) {
    if (const std::shared_ptr<Watch> watch = weak.lock()) watch->deliver(update);
  }
}

void EndWatch(std::weak_ptr<Watch>& weak, const absl::Status& status) {
  if (const std::shared_ptr<Watch> watch = std::exchange(weak, {}).lock()) watch->end(status);
}

void ReleaseWorld(std::weak_ptr<Watch>& weak) {
  const std::shared_ptr<Watch> watch = std::exchange(weak, {}).lock();
  if (watch != nullptr && --watch->worlds_left == 0) watch->end(absl::OkStatus());
}

}  // namespace arbiter::gateway
