#include "engine/rules/entities/experience.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/types/span.h"
#include "engine/rules/entities/ability_sets.h"
#include "engine/rules/entities/placement.h"
#include "engine/rules/steps/interpreter.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

using Parts = std::vector<ExperienceId>;

// Every experience that `id` includes, each once, followed by `id` itself.
Parts PartsOf(const Pack& pack, ExperienceId id) {
  Parts parts;
  absl::flat_hash_set<ExperienceId> seen = {id};
  std::vector<std::pair<ExperienceId, size_t>> path = {{id, 0}};
  while (!path.empty()) {
    auto& [at, included] = path.back();
    const std::vector<ExperienceId>& includes = pack.experiences[at].includes;
    if (included == includes.size()) {
      parts.push_back(at);
      path.pop_back();
    } else if (const ExperienceId next = includes[included++]; seen.insert(next).second) {
      path.emplace_back(next, 0);
    }
  }
  return parts;
}

std::vector<Entity*> Everyone(Transaction& txn) {
  std::vector<Entity*> entities;
  for (const EntityId id : txn.view.Everyone()) entities.push_back(txn.state.Find(id));
  return entities;
}

void GrantSets(Transaction& txn, Entity& entity, absl::Span<const AbilitySetId> sets) {
  for (const AbilitySetId set : sets)
    txn.Report(entity, txn.pack.Name(set),
               GrantSet(txn, entity, {.set = set, .from_experience = true}).failure());
}

void Join(Transaction& txn, Entity& entity, const Parts& parts) {
  const Frame frame{.self = entity.id()};
  for (const ExperienceId part : parts) {
    for (const Experience::Grant& grant : txn.pack.experiences[part].grants) {
      if (grant.archetype && grant.archetype != entity.archetype()) continue;
      Reader read(txn.evaluate, frame);
      const bool passes = read.Or(grant.test, true);
      txn.Report(entity, txn.pack.Name(part), read.refusal());
      if (passes && !read.refusal()) GrantSets(txn, entity, grant.sets);
    }
  }
}

void RunHooks(Transaction& txn, const Entity& game, const Parts& parts,
              Program Experience::* hook) {
  for (const ExperienceId part : parts)
    RunHook(txn, txn.pack.experiences[part].*hook, {.self = game.id(), .source = game.id()},
            txn.pack.Name(part));
}

}  // namespace

void BeginExperience(Transaction& txn, Entity& game, ExperienceId id) {
  const Budget::Link link(txn.budget, txn.pack.Name(id));
  const Parts parts = PartsOf(txn.pack, id);
  // An entity that spawns after this point joins the experience as it spawns.
  const std::vector<Entity*> entities = Everyone(txn);
  ChangeTies(txn, game, [&](Placement& placement) { placement.experience = id; });
  Propagate(txn);
  for (const ExperienceId part : parts) GrantSets(txn, game, txn.pack.experiences[part].game);
  for (Entity* entity : entities) {
    if (entity != &game) Join(txn, *entity, parts);
  }
  RunHooks(txn, game, parts, &Experience::on_start);
}

void EndExperience(Transaction& txn, Entity& game) {
  const std::optional<ExperienceId> id = game.placement().experience;
  if (!id) return;
  const Budget::Link link(txn.budget, txn.pack.Name(*id));
  RunHooks(txn, game, PartsOf(txn.pack, *id), &Experience::on_end);
  ChangeTies(txn, game, [](Placement& placement) { placement.experience.reset(); });
  Propagate(txn);
  for (Entity* entity : Everyone(txn)) {
    for (const Handle grant :
         entity->set_grants().KeysWhere([](const SetGrant& each) { return each.from_experience; }))
      RevokeSet(txn, *entity, grant);
  }
}

void JoinExperience(Transaction& txn, Entity& entity) {
  const Entity* game = txn.state.FindPresent(kGame);
  if (game != nullptr && game->placement().experience)
    Join(txn, entity, PartsOf(txn.pack, *game->placement().experience));
}

}  // namespace arbiter::engine
