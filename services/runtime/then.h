// Chains one call that can fail after another.

#ifndef ARBITER_SERVICES_RUNTIME_THEN_H_
#define ARBITER_SERVICES_RUNTIME_THEN_H_

#include <utility>

#include "absl/status/statusor.h"
#include "services/runtime/executor.h"

namespace arbiter {

// A callback for a `T` that passes an error on to `done`, and otherwise calls `next(value, done)`.
template <typename T, typename Done, typename Next>
Callback<absl::StatusOr<T>> Then(Done done, Next next) {
  return [done = std::move(done), next = std::move(next)](absl::StatusOr<T> result) mutable {
    if (result.ok()) {
      next(*std::move(result), std::move(done));
    } else {
      std::move(done)(result.status());
    }
  };
}

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_THEN_H_
