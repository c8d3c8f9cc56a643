// Carries out a command about items.

#ifndef ARBITER_ENGINE_RULES_WORLD_PERFORM_ITEMS_H_
#define ARBITER_ENGINE_RULES_WORLD_PERFORM_ITEMS_H_

#include "engine/rules/world/command.h"
#include "engine/rules/world/name_finder.h"

namespace arbiter::engine {

OrRefusal<Tally> PerformOnItems(Transaction& txn, const ItemCommand& command, NameFinder& names,
                                bool by_player);

// Sends the event for a command that was refused and undone.
void ReportRefusal(Transaction& txn, const ItemCommand& command, const Refusal& refusal,
                   bool by_player);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_WORLD_PERFORM_ITEMS_H_
