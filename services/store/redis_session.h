// A Redis that has been found fit for Arbiter's data, and what it has told us: the number of
// partitions, and the time.

#ifndef ARBITER_SERVICES_STORE_REDIS_SESSION_H_
#define ARBITER_SERVICES_STORE_REDIS_SESSION_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "prometheus/registry.h"
#include "services/store/key_layout.h"
#include "services/store/redis_metrics.h"
#include "services/store/redis_router.h"
#include "services/store/redis_subscriptions.h"

namespace arbiter::store {

class Script {
 public:
  // Whether what it writes must reach the durability level. It must then return 0 only if it wrote
  // nothing.
  enum class Kind : uint8_t { kPassing, kDurable };

  Script(std::string text, Kind kind);

  const std::string& text() const { return text_; }
  const std::string& hash() const { return hash_; }
  bool durable() const { return kind_ == Kind::kDurable; }

 private:
  std::string text_;
  std::string hash_;
  Kind kind_;
};

class RedisSession {
 public:
  using Command = std::vector<std::string_view>;
  using Done = RedisConnection::Done;

  RedisSession(RedisDialer dialer, prometheus::Registry& registry,
               std::function<void(absl::Status)> on_unfit);

  const absl::Status& status() const { return status_; }
  const KeyLayout& keys() const { return keys_; }
  // Redis' last word on the time, plus what the steady clock has counted since.
  Micros Now() const { return loop_.Now() + time_offset_; }
  RedisSubscriptions& subscriptions() { return subscriptions_; }

  // A command's first argument is its key. `purpose` is a constant, under which it is measured.
  void Send(std::string_view purpose, absl::Span<const std::string_view> command, Done done);
  // Runs reads of one slot in order, but not at one instant. The reply has an item for each.
  void Pipeline(std::string_view purpose, std::initializer_list<Command> commands, Done done);
  // `arguments` starts with the number of keys, which is not 0. `script` must outlast the call.
  void Evaluate(std::string_view purpose, const Script& script, Command arguments, Done done);

 private:
  // Null, having seen to `done`, if Redis cannot be used.
  Done Admit(std::string_view purpose, Done done);
  void OnNews();
  void Inspect();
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
};

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_SESSION_H_
