#include "engine/commands/open_world.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/commands/field_reader.h"

namespace arbiter::engine {

absl::StatusOr<std::unique_ptr<World>> OpenWorld(std::shared_ptr<const Pack> pack, uint64_t seed,
                                                 const std::string& experience,
                                                 const BudgetLimits& limits, RollKey roll_key,
                                                 Time date) {
  FieldReader in;
  const std::optional<ExperienceId> id =
      in.Optional("experience", pack->experience_names, experience);
  if (!in.error().ok()) return in.error();
  auto world = std::make_unique<World>(
      std::move(pack),
      Counters{.seed = seed, .roll_key = roll_key, .epoch = date, .calendar = date}, limits);
  if (const MaybeRefusal refusal = id ? world->Open(*id) : std::nullopt)
    return absl::FailedPreconditionError(absl::StrCat("experience: ", refusal->message));
  return world;
}

}  // namespace arbiter::engine
