// Several real Redis servers on loopback that act as one: a cluster, or a primary with a replica
// and sentinels. They fail over within a few seconds.

#ifndef ARBITER_TESTS_HARNESS_REDIS_GROUP_H_
#define ARBITER_TESTS_HARNESS_REDIS_GROUP_H_

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "tests/harness/redis_server.h"

namespace arbiter::test {

class RedisGroup {
 public:
  virtual ~RedisGroup() = default;

  virtual std::string url() const = 0;
  // Waits until there is one.
  virtual RedisServer& PrimaryOf(const std::string& key) = 0;
  // Has the primary's replica take over, with no crash.
  virtual void HandOver(RedisServer& primary) = 0;
  // Waits until every server is up, and could be failed over from.
  virtual void AwaitHealth() = 0;

  RedisServer& ReplicaOf(const RedisServer& primary);

 protected:
  // Whether each of `count` servers is a primary with a replica in step.
  bool HasReplicated(int count) const;

  std::deque<RedisServer> servers_;
};

class RedisCluster final : public RedisGroup {
 public:
  RedisCluster(int primaries, bool replicas, const std::vector<std::string>& flags = {},
               const std::string& program = "redis-server");

  std::string url() const override;
  RedisServer& PrimaryOf(const std::string& key) override;
  void HandOver(RedisServer& primary) override;
  void AwaitHealth() override;

  // Moves the key's slot to another primary, a key at a time, and calls `after_each`.
  void MoveSlotOf(const std::string& key, absl::FunctionRef<void()> after_each = [] {});

 private:
  const int primaries_;
  const bool replicas_;
};

class RedisSentinels final : public RedisGroup {
 public:
  static constexpr std::string_view kPassword = "for sentinels";

  explicit RedisSentinels(const std::string& program = "redis-server");

  // The sentinels need kPassword.
  std::string url() const override;
  RedisServer& PrimaryOf(const std::string& key) override;
  void HandOver(RedisServer& primary) override;
  void AwaitHealth() override;

 private:
  std::deque<RedisServer> sentinels_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_REDIS_GROUP_H_
