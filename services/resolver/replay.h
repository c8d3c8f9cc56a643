// Runs an exported journal again, and checks that it leads to the exported state.

#ifndef ARBITER_SERVICES_RESOLVER_REPLAY_H_
#define ARBITER_SERVICES_RESOLVER_REPLAY_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "arbiter/v1/storage.pb.h"
#include "engine/state/budget.h"

namespace arbiter::resolver {

// All the pieces of an export, as one.
absl::StatusOr<v1::Archive> JoinArchive(std::string_view bytes);
// The IDs of the packs that a replay of its journal needs, besides its own.
std::vector<std::string> OtherPacksOf(const v1::Archive& archive);

struct ReplayOptions {
  // An earlier export of the world. Without one, the journal must go back to the world's creation.
  const v1::Archive* from = nullptr;
  std::string explain;  // The start of a request's ID.
  engine::Budget::Limits budget;
};

struct Replayed {
  uint64_t commits = 0;
  uint64_t commands = 0;
  size_t entities = 0;
  std::vector<v1::StoredRequest> explained;  // Each has its command, and its outcome has a trace.
};

// A journal that does not reach back gives FAILED_PRECONDITION, and a result that differs gives
// DATA_LOSS.
absl::StatusOr<Replayed> Replay(const v1::Archive& archive, const ReplayOptions& options);

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_REPLAY_H_
