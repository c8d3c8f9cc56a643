// Matchers for absl::StatusOr. The prebuilt Abseil lacks its own.

#ifndef ARBITER_SERVICES_TESTING_STATUSES_H_
#define ARBITER_SERVICES_TESTING_STATUSES_H_

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "gmock/gmock.h"

namespace arbiter::test {

MATCHER(Succeeds, "") {
  *result_listener << arg.status();
  return arg.ok();
}

MATCHER_P2(FailsWith, code, part_of_message, "") {
  *result_listener << arg.status();
  return arg.status().code() == code && absl::StrContains(arg.status().message(), part_of_message);
}

}  // namespace arbiter::test

#endif  // ARBITER_SERVICES_TESTING_STATUSES_H_
