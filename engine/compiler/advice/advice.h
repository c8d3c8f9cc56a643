// Warnings about a pack as a whole, for its author. The services do not use them.

#ifndef ARBITER_ENGINE_COMPILER_ADVICE_ADVICE_H_
#define ARBITER_ENGINE_COMPILER_ADVICE_ADVICE_H_

#include <string>
#include <vector>

#include "engine/compiler/pack/written_rules.h"
#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

// Warns of content that nothing refers to. A name in `scenarios` counts as used by a game server.
void WarnOfUnused(const WrittenRules& rules, const std::vector<std::string>& scenarios,
                  Diagnostics& diagnostics);

// Warns of waits that could keep an ability running for ever.
void WarnOfEndlessWaits(const WrittenRules& rules, Diagnostics& diagnostics);

// Warns of rules that trigger each other in a cycle, with no condition, cost or delay on the way.
void WarnOfLoops(const WrittenRules& rules, Diagnostics& diagnostics);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_ADVICE_ADVICE_H_
