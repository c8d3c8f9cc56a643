// An estimate of a world's time between messages. The estimate lags by the messages' latency.

#ifndef ARBITER_CLIENTS_CPP_WORLD_CLOCK_H_
#define ARBITER_CLIENTS_CPP_WORLD_CLOCK_H_

#include <cstdint>

#include "arbiter/v1/service.pb.h"
#include "clients/cpp/options.h"

namespace arbiter::client {

class WorldClock {
 public:
  void Observe(const v1::WatchResponse& commit, Instant now);
  int64_t TimeUs(Instant now) const;

 private:
  bool is_real_time_ = false;
  v1::Pace pace_;
  int64_t time_us_ = 0;
  Instant as_of_;
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_WORLD_CLOCK_H_
