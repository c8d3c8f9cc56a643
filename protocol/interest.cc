#include "protocol/interest.h"

#include <cmath>
#include <string>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"

namespace arbiter {

absl::Status CheckInterest(const v1::Interest& interest) {
  constexpr int kMaxListedEntities = 1000;
  if (interest.entities_size() > kMaxListedEntities) {
    return absl::InvalidArgumentError(absl::StrCat("interest.entities: ", interest.entities_size(),
                                                   " entities is past the limit of ",
                                                   kMaxListedEntities));
  }
  for (const std::string& entity : interest.entities())
    ABSL_RETURN_IF_ERROR(CheckId("interest.entities", entity));
  if (!interest.around().empty())
    ABSL_RETURN_IF_ERROR(CheckId("interest.around", interest.around()));
  if (!std::isfinite(interest.radius()) || interest.radius() < 0 ||
      interest.around().empty() != (interest.radius() == 0))
    return absl::InvalidArgumentError("interest: around goes with a radius of more than 0");
  return absl::OkStatus();
}

}  // namespace arbiter
