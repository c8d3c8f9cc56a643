// The first stage of an upgrade, under the old rules: ends what cannot continue under the new
// rules, and revokes what they no longer grant. Hooks run as they would for any such ending.

#ifndef ARBITER_ENGINE_UPGRADE_PRUNE_H_
#define ARBITER_ENGINE_UPGRADE_PRUNE_H_

#include <string>
#include <vector>

#include "engine/rules/transaction/transaction.h"
#include "engine/upgrade/findings.h"

namespace arbiter::engine {

// A passive ability whose run was cancelled, and which is to start again.
struct Restart {
  EntityId entity;
  std::string ability;  // As the new pack names it.
};

// The level of a revoked grant, kept in case the new rules grant the same ability again.
struct KeptLevel {
  EntityId entity;
  AbilityId ability;  // Of the new pack.
  double level;
};

struct PruneResult {
  std::vector<Restart> restarts;
  std::vector<KeptLevel> levels;
  EntityList held;  // Entities whose attribute bounds are held until the new grants are made.
};

PruneResult Prune(Transaction& txn, const NameMapping& names, Findings& findings);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_PRUNE_H_
