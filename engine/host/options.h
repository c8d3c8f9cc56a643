// The settings of a host.

#ifndef ARBITER_ENGINE_HOST_OPTIONS_H_
#define ARBITER_ENGINE_HOST_OPTIONS_H_

#include <chrono>
#include <cstddef>

#include "common/micros.h"
#include "engine/model/budget_limits.h"

namespace arbiter::engine {

// A world with more entities than this is large: work on all of them takes more than a moment.
inline constexpr size_t kLargeWorld = 2000;

struct HostOptions {
  // How long a request is remembered after it completes.
  Micros repeat_window = std::chrono::seconds(30);
  // A world takes commands no faster than would give it a journal of this size.
  size_t journal_bytes = size_t{128} << 20U;
  // A world's feed is trimmed to this size, but for its newest record.
  size_t feed_bytes = size_t{2} << 20U;
  bool compresses_feed = true;
  // How long a world's timers keep running on time after its last command or sign of a watcher.
  Micros awake_time = std::chrono::seconds(10);
  BudgetLimits budget;
  // Whether commits have records for the outbox.
  bool keeps_history = false;
  // With that: how often a character is saved while its world is in use.
  Micros save_interval = std::chrono::minutes(5);
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_OPTIONS_H_
