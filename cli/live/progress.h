// Tells a person, on standard error, that a long operation goes on. A quick one prints nothing.

#ifndef ARBITER_CLI_LIVE_PROGRESS_H_
#define ARBITER_CLI_LIVE_PROGRESS_H_

#include <cstdint>
#include <string>
#include <thread>

#include "absl/synchronization/mutex.h"
#include "absl/synchronization/notification.h"

namespace arbiter::cli {

class Progress {
 public:
  // As in "upgrading tower". Lines are printed until the object is destroyed.
  explicit Progress(std::string activity);
  ~Progress() { ended_.Notify(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void Set(uint64_t bytes_done, uint64_t bytes_in_all);

 private:
  absl::Mutex mutex_;
  std::string share_ ABSL_GUARDED_BY(mutex_);
  absl::Notification ended_;
  std::jthread printer_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_PROGRESS_H_
