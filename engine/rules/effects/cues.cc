#include "engine/rules/effects/cues.h"

#include <optional>
#include <ranges>
#include <string_view>

namespace arbiter::engine {
namespace {

Cue Located(const Transaction& txn, const Entity& at, Cue cue) {
  if (!cue.location && cue.context.hit != nullptr) cue.location = cue.context.hit->location;
  if (!cue.location) cue.location = txn.view.PositionOf(at.id());
  return cue;
}

void EndCue(Transaction& txn, Entity& at, Handle handle) {
  txn.Emit(&at, CueFired{at.cues().Find(handle)->cue, CuePhase::kRemoved, handle});
  txn.state.Erase<LastingCue>(at, handle);
}

}  // namespace

Cue ReadCue(Reader& read, const CueFormulas& formulas, const Frame& frame) {
  return {read.Which(formulas.which, formulas.tag),
          frame.source,
          frame.level,
          read.Or(formulas.magnitude, 0.0),
          read.Get<Position>(formulas.location),
          *frame.context};
}

void FireCue(Transaction& txn, const Entity& at, const Cue& cue, const EntityList& actors) {
  txn.budget.Spend(std::ssize(actors) / 8);
  txn.Emit(&at, CueFired{Located(txn, at, cue), CuePhase::kExecuted, Handle::kNone, actors});
}

void FireCue(Transaction& txn, const Entity& at, const CueFormulas& formulas, const Frame& frame,
             std::string_view rule) {
  Reader read(txn.evaluate, frame);
  const Cue cue = ReadCue(read, formulas, frame);
  txn.Report(at, rule, read.refusal());
  if (!read.refusal()) FireCue(txn, at, cue, {});
}

void AddCue(Transaction& txn, Entity& at, const CueFormulas& formulas, const Frame& frame,
            std::string_view rule, Handle giver) {
  Reader read(txn.evaluate, frame);
  const Cue cue = Located(txn, at, ReadCue(read, formulas, frame));
  txn.Report(at, rule, read.refusal());
  if (read.refusal()) return;
  const Handle handle = txn.state.NewHandle();
  txn.state.Put(at, LastingCue{handle, giver, cue});
  txn.Emit(&at, CueFired{cue, CuePhase::kAdded, handle});
}

void RemoveCues(Transaction& txn, Entity& at, Handle giver, std::optional<TagId> tag) {
  const auto matches = [&](const LastingCue& lasting) {
    return lasting.giver == giver && (!tag || txn.pack.catalog.tags.Matches(lasting.cue.tag, *tag));
  };
  txn.budget.Spend(std::ssize(at.cues()) / 64);
  for (const Handle handle : at.cues().KeysWhere(matches)) EndCue(txn, at, handle);
}

void RemoveCues(Transaction& txn, Entity& at, const absl::flat_hash_set<Handle>& givers) {
  const Handles given = at.cues().KeysWhere(
      [&](const LastingCue& lasting) { return givers.contains(lasting.giver); });
  for (const Handle handle : std::views::reverse(given)) EndCue(txn, at, handle);
}

}  // namespace arbiter::engine
