// Reactions to a cast, and casts as values.
//
// Before an activation's checks, its owner's effects fix its terms. They only compute, so
// CanActivate and forecasts get the same terms as the activation would. Steps run only once the
// cast has started.

#ifndef ARBITER_ENGINE_RULES_ABILITIES_CASTS_H_
#define ARBITER_ENGINE_RULES_ABILITIES_CASTS_H_

#include "engine/rules/effects/reactions.h"
#include "engine/rules/transaction/transaction.h"

namespace arbiter::engine {

// Gives a run that is being prepared its terms, with the level, values and targets that follow from
// them. It starts from `given`, if that is set. `changers`, if set, gets the reactions that
// counted.
MaybeRefusal SetTerms(Transaction& txn, const Entity& owner, const SharedTerms& given, Run& run,
                      Reactors* changers);

// Adds a reaction's numbers and tags to the terms, unless one of its formulas fails.
void AddChanges(Reader& read, const CastChanges& changes, CastTerms& terms);

// What a cost comes to under the terms, which may be null. A whole attribute's is rounded up.
double AdjustedCost(const Pack& pack, const CastTerms* terms, AttributeId attribute, double cost);
// How fast a montage plays under the terms.
double AdjustedRate(const CastTerms* terms, const Montage& montage, double rate);

// Runs the owner's reactions to a moment of the cast that `frame` is of, after the steps of
// `changers`. `paid` may be null.
void AnnounceCast(Transaction& txn, Entity& owner, const Frame& frame, const Payment* paid,
                  CastMoment moment, const Reactors& changers = {});

// Activates the cast's ability for `owner`, without the targets that have left the world.
MaybeRefusal StartCast(Transaction& txn, Entity& owner, const Cast& cast);
MaybeRefusal DelayCast(Transaction& txn, Entity& owner, Cast cast, Time delay);
void OnDelayedCast(Transaction& txn, Entity& owner, Handle handle);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RULES_ABILITIES_CASTS_H_
