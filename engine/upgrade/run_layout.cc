#include "engine/upgrade/run_layout.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"

namespace arbiter::engine {
namespace {

struct Landmark {
  enum class Kind : uint8_t { kCommit, kWait, kPlay, kFork, kJoin, kLoop, kLoopEnd };

  Kind kind;
  size_t detail = 0;  // Any other property that must match between versions.

  bool operator==(const Landmark&) const = default;
};

const LoopStep* LoopAt(const Program& program, StepIndex step) {
  return std::get_if<LoopStep>(std::get_if<ControlFlow>(&program.steps[step].action));
}

std::vector<Landmark> LandmarksOf(const Pack& pack, const Program& program) {
  using enum Landmark::Kind;
  std::vector<Landmark> landmarks;
  std::vector<StepIndex> loop_ends;
  for (StepIndex at = 0; at < program.steps.size(); ++at) {
    for (; !loop_ends.empty() && loop_ends.back() == at; loop_ends.pop_back())
      landmarks.push_back({kLoopEnd});
    const Step& step = program.steps[at];
    if (const auto* commit = step.as<CommitStep>()) {
      landmarks.push_back({kCommit, static_cast<size_t>(commit->part)});
    } else if (const auto* wait = step.as<WaitStep>()) {
      landmarks.push_back({kWait, wait->what.index()});
    } else if (const auto* play = step.as<PlayStep>()) {
      landmarks.push_back({kPlay, pack.montages[play->montage].notifies.size()});
    } else if (const auto* fork = step.as<ForkStep>()) {
      landmarks.push_back({kFork, fork->branches.size()});
    } else if (const auto* join = step.as<JoinStep>()) {
      landmarks.push_back({kJoin, join->race ? 1U : 0U});
    } else if (LoopAt(program, at) != nullptr) {
      landmarks.push_back({kLoop});
      loop_ends.push_back(step.next);
    }
  }
  return landmarks;
}

}  // namespace

bool LayoutsMatch(const Pack& from, AbilityId old_ability, const Pack& to, AbilityId new_ability) {
  const Program& before = from.abilities[old_ability].program;
  const Program& after = to.abilities[new_ability].program;
  const auto was_bound = [&](const Variable& variable) {
    return absl::c_any_of(before.variables, [&](const Variable& old) {
      // Each pack numbers its own tables. Reading a row checks whose it is.
      Type type = old.type.value_or(Type());
      type.table = variable.type.value_or(Type()).table;
      return type == variable.type && old.name == variable.name;
    });
  };
  return LandmarksOf(from, before) == LandmarksOf(to, after) &&
         absl::c_all_of(after.variables, was_bound);
}

}  // namespace arbiter::engine
