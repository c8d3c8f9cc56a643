#include "services/runtime/anonymous_pool.h"

#include <utility>
#include <vector>

#include "services/runtime/log.h"

namespace arbiter {
namespace {

constexpr logging::Channel kLog("listener");

}  // namespace

AnonymousPool::Id AnonymousPool::Join(std::function<void()> cut) {
  const absl::MutexLock lock(mutex_);
  members_[++last_id_].cut = std::move(cut);
  return last_id_;
}

void AnonymousPool::Charge(Id id, int64_t bytes) {
  std::vector<std::function<void()>> cuts;
  {
    const absl::MutexLock lock(mutex_);
    const auto member = members_.find(id);
    if (member == members_.end()) return;
    member->second.bytes += bytes;
    for (room_ -= bytes; room_ < 0; members_.erase(members_.begin())) {
      room_ += members_.begin()->second.bytes;
      cuts.push_back(std::move(members_.begin()->second.cut));
    }
  }
  for (const std::function<void()>& cut : cuts) {
    kLog.WriteRateLimited(Level::kWarning, "cut off a connection without a token", {});
    cut();
  }
}

void AnonymousPool::Leave(Id id) {
  const absl::MutexLock lock(mutex_);
  if (const auto member = members_.extract(id); !member.empty()) room_ += member.mapped().bytes;
}

}  // namespace arbiter
