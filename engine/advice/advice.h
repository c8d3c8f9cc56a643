// Warnings about a pack as a whole, for its author. A service has no use for them.

#ifndef ARBITER_ENGINE_ADVICE_ADVICE_H_
#define ARBITER_ENGINE_ADVICE_ADVICE_H_

#include <string>
#include <vector>

#include "engine/document/diagnostics.h"
#include "engine/pack/written_rules.h"

namespace arbiter::engine {

// Content that nothing names. What a word of `scenarios` names is taken to be for a game server.
void WarnOfUnused(const WrittenRules& rules, const std::vector<std::string>& scenarios,
                  Diagnostics& diagnostics);

// Waits that could keep an ability running for ever.
void WarnOfEndlessWaits(const WrittenRules& rules, Diagnostics& diagnostics);

// Rules that set each other off in a circle, with no condition, cost or delay on the way.
void WarnOfLoops(const WrittenRules& rules, Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_ADVICE_ADVICE_H_
