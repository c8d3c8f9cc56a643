// The unit of real time.

#ifndef ARBITER_COMMON_MICROS_H_
#define ARBITER_COMMON_MICROS_H_

#include <chrono>

namespace arbiter {

using Micros = std::chrono::microseconds;

}  // namespace arbiter

#endif  // ARBITER_COMMON_MICROS_H_
