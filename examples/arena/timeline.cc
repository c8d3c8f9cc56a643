#include "examples/arena/timeline.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "protocol/event_text.h"
#include "protocol/value_text.h"

namespace arena {
namespace {

namespace v1 = arbiter::v1;

bool IsWorthALine(const v1::Event& event) {
  return event.has_attribute_changed() || event.has_tag_changed() || event.has_effect_added() ||
         event.has_effect_removed() || event.has_ability_granted() || event.has_ability_started() ||
         event.has_despawned() || event.has_moved() ||
         event.cue().phase() == v1::Cue::PHASE_EXECUTED;
}

}  // namespace

std::string Line(int64_t time_us, std::string_view request, std::string_view text) {
  return absl::StrFormat("%8.3fs  %-8s  %s\n", static_cast<double>(time_us) / 1e6,
                         request.substr(0, 8), text);
}

std::string Narrate(const v1::Event& event) {
  if (const v1::Completion& completion = event.completion(); event.has_completion()) {
    return absl::StrCat(
        "<- ", arbiter::NameOf(completion.ending()),
        arbiter::If(completion.has_refusal(), ": ", completion.refusal().message()));
  }
  if (!IsWorthALine(event)) return "";
  return absl::StrFormat("     %-7s %s", event.entity(), arbiter::Describe(event));
}

}  // namespace arena
