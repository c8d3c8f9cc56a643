// Says whether a command may still be sent again. The servers remember it for only so long, and
// after that they would run it a second time.
//
// A steady clock can stop while the device sleeps, and the wall clock can be set. So this goes by
// both, and assumes the worst whenever they disagree.

#ifndef ARBITER_CLIENTS_CPP_RETRY_CLOCK_H_
#define ARBITER_CLIENTS_CPP_RETRY_CLOCK_H_

#include <functional>

#include "clients/cpp/options.h"

namespace arbiter::client {

class RetryClock {
 public:
  explicit RetryClock(const Options& options);

  // The time from an arbitrary start. It never goes back, and may run ahead of real time.
  Duration Read();
  // The reading from which a command that is first sent now must not be sent again.
  Duration Deadline() { return Read() + limit_; }

 private:
  const std::function<DeviceTime()> device_;
  const Duration limit_;
  Duration offset_;  // The wall clock's offset from the steady clock, as of its last jump.
  Duration skipped_{0};
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_RETRY_CLOCK_H_
