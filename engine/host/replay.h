// Runs an exported journal again, and checks that it leads to the exported state.

#ifndef ARBITER_ENGINE_HOST_REPLAY_H_
#define ARBITER_ENGINE_HOST_REPLAY_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "arbiter/internal/storage.pb.h"
#include "engine/host/options.h"

namespace arbiter::engine {

// Merges all the chunks of an export into one Archive.
absl::StatusOr<internal::Archive> JoinArchive(std::string_view bytes);
// The IDs of the packs, besides the archive's own, that replaying its journal needs.
std::vector<std::string> OtherPacksOf(const internal::Archive& archive);

struct ReplayOptions {
  // An earlier export of the world. Without one, the journal must go back to the world's creation.
  const internal::Archive* from = nullptr;
  std::string explain;  // Requests whose IDs start with this are traced.
  BudgetLimits budget;
};

struct Replayed {
  uint64_t commits = 0;
  uint64_t commands = 0;
  size_t entities = 0;
  std::vector<internal::StoredRequest>
      explained;  // Each has its command, and its outcome has a trace.
};

// A journal that does not reach back gives FAILED_PRECONDITION, and a result that differs gives
// DATA_LOSS.
absl::StatusOr<Replayed> Replay(const internal::Archive& archive, const ReplayOptions& options);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_REPLAY_H_
