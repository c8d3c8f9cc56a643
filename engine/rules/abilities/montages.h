// The montages that an entity's runs are playing.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_MONTAGES_H_
#define ARBITER_ENGINE_RULES_ABILITIES_MONTAGES_H_

#include <optional>
#include <string_view>

#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Tells watchers of the montage that `branch` plays, if it plays one.
void AnnounceMontage(Transaction& txn, const Entity& owner, const Run& run,
                     const Run::Branch& branch, MontagePhase phase);

// Stops the montages in `slot`, or all montages. The caller resumes the returned branches.
Wakes InterruptMontages(Transaction& txn, Entity& owner,
                        std::optional<std::string_view> slot = std::nullopt);

// When the branch's next notify is due, or when the montage ends if no notify is left.
Time NextMoment(const Montage& montage, const Run::Branch& branch);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_MONTAGES_H_
