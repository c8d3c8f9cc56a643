// A connection to a Redis that has been checked as fit for Arbiter's data, and what that Redis has
// reported: the number of partitions, and the time.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_SESSION_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_SESSION_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "services/runtime/metrics.h"
#include "services/store/redis/key_layout.h"
#include "services/store/redis/loss_detector.h"
#include "services/store/redis/redis_metrics.h"
#include "services/store/redis/redis_router.h"
#include "services/store/redis/redis_script.h"
#include "services/store/redis/redis_subscriptions.h"

namespace arbiter::store {

// WRONGTYPE becomes DATA_LOSS, with advice. Any other status is unchanged.
absl::Status ExplainWrongType(absl::Status status);

class RedisSession {
 public:
  using Command = std::vector<std::string_view>;
  using Done = RedisConnection::Done;

  RedisSession(RedisDialer dialer, metrics::Registry& registry,
               std::function<void(absl::Status)> on_unfit);

  const absl::Status& status() const;
  EventLoop& loop() const { return loop_; }
  double memory_used() const { return router_.memory_used(); }
  const KeyLayout& keys() const { return keys_; }
  // The time that Redis last reported, plus what the steady clock has counted since.
  Micros Now() const { return loop_.Now() + time_offset_; }
  RedisSubscriptions& subscriptions() { return subscriptions_; }

  // A command's first argument is its key. `purpose` is a constant, used as the metrics label.
  void Send(std::string_view purpose, absl::Span<const std::string_view> command, Done done);
  // Runs reads of the mark's slot in order, but not atomically. The reply has an item for each.
  // Fails if the mark has gone, so that lost data is not mistaken for deleted data.
  void Read(std::string_view purpose, const std::string& mark, absl::Span<const Command> commands,
            Done done);
  // `arguments` starts with the number of keys, which is not 0. `script` must outlast the call.
  void Evaluate(std::string_view purpose, const Script& script, Command arguments, Done done);
  // Runs a Script::Marked, which gets the mark and its ID before its other keys and arguments.
  void Write(std::string_view purpose, const Script& script, const std::string& mark,
             const Command& keys, const Command& arguments, Done done);

 private:
  // If Redis cannot be used, fails `done` and returns null.
  Done Admit(std::string_view purpose, Done done);
  void OnNews();
  void Inspect();
  void ReadMeta(const absl::Status& written);
  void EndInspection(const absl::Status& status);
  absl::Status Adopt(const Reply& inspection);
  void ReadTime();
  void SetStatus(const absl::Status& status);

  const RedisDialer dialer_;
  EventLoop& loop_;
  std::function<void(absl::Status)> on_unfit_;
  RedisMetrics metrics_;
  KeyLayout keys_;
  absl::Status status_ = absl::UnavailableError("connecting to Redis");
  Micros time_offset_{};
  bool inspecting_ = false;
  RedisRouter router_;
  RedisSubscriptions subscriptions_;
  LossDetector losses_;
  const Script meta_script_;
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_SESSION_H_
