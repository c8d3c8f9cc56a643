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
  StepIndex step = 0;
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
      landmarks.push_back({kLoopEnd, 0, at});
    const Step& step = program.steps[at];
    if (const auto* commit = step.as<CommitStep>()) {
      landmarks.push_back({kCommit, static_cast<size_t>(commit->part), at});
    } else if (const auto* wait = step.as<WaitStep>()) {
      landmarks.push_back({kWait, wait->what.index(), at});
    } else if (const auto* play = step.as<PlayStep>()) {
      landmarks.push_back({kPlay, pack.montages[play->montage].notifies.size(), at});
    } else if (const auto* fork = step.as<ForkStep>()) {
      landmarks.push_back({kFork, fork->branches.size(), at});
    } else if (const auto* join = step.as<JoinStep>()) {
      landmarks.push_back({kJoin, join->race ? 1U : 0U, at});
    } else if (LoopAt(program, at) != nullptr) {
      landmarks.push_back({kLoop, 0, at});
      loop_ends.push_back(step.next);
    }
  }
  return landmarks;
}

}  // namespace

std::optional<RunLayout> MatchLayouts(const Pack& from, AbilityId old_ability, const Pack& to,
                                      AbilityId new_ability) {
  const Program& before = from.abilities[old_ability].program;
  const Program& after = to.abilities[new_ability].program;
  const std::vector<Landmark> old_marks = LandmarksOf(from, before);
  const std::vector<Landmark> new_marks = LandmarksOf(to, after);
  const auto shape = [](const Landmark& mark) { return std::pair(mark.kind, mark.detail); };
  if (!std::ranges::equal(old_marks, new_marks, {}, shape, shape)) return std::nullopt;

  RunLayout layout;
  for (size_t i = 0; i < old_marks.size(); ++i) {
    if (old_marks[i].kind == Landmark::Kind::kLoopEnd) continue;
    layout.steps[old_marks[i].step] = new_marks[i].step;
    if (old_marks[i].kind != Landmark::Kind::kLoop) continue;
    for (const Slot offset : {0U, 1U}) {
      layout.renamed_variables[before.variables[LoopAt(before, old_marks[i].step)->slot + offset]
                                   .name] =
          after.variables[LoopAt(after, new_marks[i].step)->slot + offset].name;
    }
  }
  const auto was_bound = [&](const Variable& variable) {
    return absl::c_any_of(before.variables, [&](const Variable& old) {
      const auto renamed = layout.renamed_variables.find(old.name);
      return old.type == variable.type &&
             (renamed == layout.renamed_variables.end() ? old.name : renamed->second) ==
                 variable.name;
    });
  };
  return absl::c_all_of(after.variables, was_bound) ? std::optional(std::move(layout))
                                                    : std::nullopt;
}

}  // namespace arbiter::engine
