#include "cli/live/progress.h"

#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"

namespace arbiter::cli {

Progress::Progress(std::string activity)
    : printer_([this, activity = std::move(activity)] {
        constexpr int kIntervalSeconds = 3;
        for (int seconds = kIntervalSeconds;
             !ended_.WaitForNotificationWithTimeout(absl::Seconds(kIntervalSeconds));
             seconds += kIntervalSeconds) {
          const absl::MutexLock lock(mutex_);
          std::cerr << activity << ": " << seconds << " s so far" << share_ << "\n";
        }
      }) {}

void Progress::Set(uint64_t bytes_done, uint64_t bytes_in_all) {
  const absl::MutexLock lock(mutex_);
  share_ =
      absl::StrCat(", and ", bytes_done >> 20U, " of ", bytes_in_all >> 20U, " MiB transferred");
}

}  // namespace arbiter::cli
