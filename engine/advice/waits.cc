#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/advice/advice.h"

namespace arbiter::engine {
namespace {

using Steps = google::protobuf::RepeatedPtrField<v1::StepDef>;

bool LacksTimeout(const v1::StepDef& step) {
  return (step.has_wait_until() && !step.wait_until().has_timeout()) ||
         (step.has_wait_event() && !step.wait_event().has_timeout()) ||
         (step.has_wait_effect() && !step.wait_effect().has_timeout()) ||
         (step.has_wait_ability() && !step.wait_ability().has_timeout()) ||
         (step.has_wait_input() && !step.wait_input().has_timeout()) ||
         (step.has_wait_targets() && !step.wait_targets().has_timeout());
}

using Found = std::vector<const v1::StepDef*>;

void Find(const Steps& steps, Found& endless) {
  for (const v1::StepDef& step : steps) {
    if (LacksTimeout(step)) endless.push_back(&step);
    for (const Steps* inner : {&step.then(), &step.else_(), &step.do_(), &step.uncancellable()})
      Find(*inner, endless);
    for (const v1::StepDef::Branch& branch : step.parallel()) Find(branch.steps(), endless);
    // One branch that ends is a timeout for the others.
    Found racing;
    const bool one_ends = absl::c_any_of(step.race(), [&racing](const v1::StepDef::Branch& branch) {
      const size_t before = racing.size();
      Find(branch.steps(), racing);
      return racing.size() == before;
    });
    if (!one_ends) absl::c_copy(racing, std::back_inserter(endless));
  }
}

// Something else ends these.
bool IsMeantToLast(const v1::AbilityDef& ability) {
  return ability.activation() == v1::AbilityDef::ACTIVATION_ON_GRANT || ability.has_phase() ||
         std::ranges::any_of(ability.triggers(), &v1::TriggerDef::has_tag_present);
}

}  // namespace

void WarnOfEndlessWaits(const WrittenRules& rules, Diagnostics& diagnostics) {
  Found endless;
  for (const v1::PackDef& file : rules.files) {
    for (const v1::AbilityDef& ability : file.abilities()) {
      if (!IsMeantToLast(ability)) Find(ability.steps(), endless);
    }
  }
  for (const v1::StepDef* step : endless) {
    diagnostics.Warn(rules.places.Of(*step),
                     "this wait has no timeout, so the ability may never end; if that is meant, "
                     "write timeout: infinite");
  }
}

}  // namespace arbiter::engine
