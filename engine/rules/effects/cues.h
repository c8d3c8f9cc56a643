// Cues that fire once, and cues that last.

#ifndef ARBITER_ENGINE_RULES_EFFECTS_CUES_H_
#define ARBITER_ENGINE_RULES_EFFECTS_CUES_H_

#include <optional>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// The cue takes its source, level and context from the frame.
Cue ReadCue(Reader& read, const CueFormulas& formulas, const Frame& frame);

void FireCue(Transaction& txn, const Entity& at, const Cue& cue, const EntityList& actors);

// If a cue's formula fails, FireCue and AddCue report that against `rule`, and skip the cue.
void FireCue(Transaction& txn, const Entity& at, const CueFormulas& formulas, const Frame& frame,
             std::string_view rule);
// The cue lasts as long as `giver`, an active effect or a run.
void AddCue(Transaction& txn, Entity& at, const CueFormulas& formulas, const Frame& frame,
            std::string_view rule, Handle giver);

// Removes the cues that `giver` added: all of them, or only those that match `tag`.
void RemoveCues(Transaction& txn, Entity& at, Handle giver,
                std::optional<TagId> tag = std::nullopt);
// Removes the cues of all these givers, newest first.
void RemoveCues(Transaction& txn, Entity& at, const absl::flat_hash_set<Handle>& givers);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_EFFECTS_CUES_H_
