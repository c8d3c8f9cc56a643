#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/compiler/advice/advice.h"

namespace arbiter::engine {
namespace {

using Steps = google::protobuf::RepeatedPtrField<schema::StepDef>;

bool LacksTimeout(const schema::StepDef& step) {
  return (step.has_wait_until() && !step.wait_until().has_timeout()) ||
         (step.has_wait_event() && !step.wait_event().has_timeout()) ||
         (step.has_wait_effect() && !step.wait_effect().has_timeout()) ||
         (step.has_wait_ability() && !step.wait_ability().has_timeout()) ||
         (step.has_wait_input() && !step.wait_input().has_timeout()) ||
         (step.has_wait_targets() && !step.wait_targets().has_timeout());
}

using Found = std::vector<const schema::StepDef*>;

void Find(const Steps& steps, Found& endless) {
  for (const schema::StepDef& step : steps) {
    if (LacksTimeout(step)) endless.push_back(&step);
    for (const Steps* inner :
         {&step.then(), &step.else_(), &step.do_(), &step.uncancellable(), &step.atomic()})
      Find(*inner, endless);
    for (const schema::StepDef::Branch& branch : step.parallel()) Find(branch.steps(), endless);
    // One branch that ends is a timeout for the others.
    Found racing;
    const bool one_ends =
        absl::c_any_of(step.race(), [&racing](const schema::StepDef::Branch& branch) {
          const size_t before = racing.size();
          Find(branch.steps(), racing);
          return racing.size() == before;
        });
    if (!one_ends) absl::c_copy(racing, std::back_inserter(endless));
  }
}

// Whether the ability is meant to run until something else ends it.
bool IsMeantToLast(const schema::AbilityDef& ability) {
  return ability.activation() == schema::AbilityDef::ACTIVATION_ON_GRANT || ability.has_phase() ||
         std::ranges::any_of(ability.triggers(), &schema::TriggerDef::has_tag_present);
}

}  // namespace

void WarnOfEndlessWaits(const WrittenRules& rules, Diagnostics& diagnostics) {
  Found endless;
  for (const schema::PackDef& file : rules.files) {
    for (const schema::AbilityDef& ability : file.abilities()) {
      if (!IsMeantToLast(ability)) Find(ability.steps(), endless);
    }
  }
  for (const schema::StepDef* step : endless) {
    diagnostics.Warn(rules.places.Of(*step),
                     "this wait has no timeout, so the ability may never end; if that is meant, "
                     "write timeout: infinite");
  }
}

}  // namespace arbiter::engine
