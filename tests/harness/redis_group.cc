#include "tests/harness/redis_group.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "services/runtime/posix/loopback.h"

namespace arbiter::test {
namespace {

constexpr int kSlots = 16384;

std::vector<std::string> Replicating(std::vector<std::string> flags) {
  flags.insert(flags.end(), {"--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "1",
                             "--shutdown-timeout", "0"});
  return flags;
}

bool IsPrimary(const RedisServer& server) { return server.Command({"ROLE"}).starts_with("master"); }

std::string PortOf(const RedisServer& server) { return absl::StrCat(server.port()); }

}  // namespace

RedisServer& RedisGroup::ReplicaOf(const RedisServer& primary) {
  const auto replica = std::ranges::find_if(servers_, [&](const RedisServer& server) {
    return server.Command({"ROLE"}).starts_with(
        absl::StrCat("slave 127.0.0.1 ", primary.port(), " "));
  });
  CHECK(replica != servers_.end());
  return *replica;
}

bool RedisGroup::HasReplicated(int count) const {
  const auto with = [this](std::string_view fact) {
    return absl::c_count_if(servers_, [&](const RedisServer& server) {
      return absl::StrContains(server.Command({"INFO", "replication"}), fact);
    });
  };
  return with("state=online") == count && with("master_link_status:up") == count;
}

RedisCluster::RedisCluster(int primaries, bool replicas, const std::vector<std::string>& flags,
                           const std::string& program)
    : primaries_(primaries), replicas_(replicas) {
  std::string first_bus;
  for (int i = 0; i < primaries * (replicas ? 2 : 1); ++i) {
    const std::string bus = absl::StrCat(*FindFreePort());
    std::vector<std::string> all = Replicating(flags);
    all.insert(all.end(), {"--cluster-enabled", "yes", "--cluster-port", bus,
                           "--cluster-node-timeout", "1500", "--cluster-require-full-coverage",
                           "no", "--cluster-allow-replica-migration", "no"});
    const RedisServer& server = servers_.emplace_back(all, program);
    if (i < primaries) {
      CHECK_EQ(server.Command({"CLUSTER", "ADDSLOTSRANGE", absl::StrCat(kSlots * i / primaries),
                               absl::StrCat(kSlots * (i + 1) / primaries - 1)}),
               "OK");
      CHECK_EQ(server.Command({"CLUSTER", "SET-CONFIG-EPOCH", absl::StrCat(i + 1)}), "OK");
    }
    if (i == 0) first_bus = bus;
    if (i > 0)
      CHECK_EQ(server.Command({"CLUSTER", "MEET", "127.0.0.1", PortOf(servers_[0]), first_bus}),
               "OK");
  }
  for (size_t i = primaries; i < servers_.size(); ++i) {
    const std::string id = servers_[i - primaries].Command({"CLUSTER", "MYID"});
    CHECK(Eventually([&] { return servers_[i].Command({"CLUSTER", "REPLICATE", id}) == "OK"; }));
  }
  AwaitHealth();
}

std::string RedisCluster::url() const {
  return absl::StrCat("redis+cluster://127.0.0.1:", servers_.front().port(),
                      ",127.0.0.1:", servers_.back().port());
}

// Any other server answers with a redirect.
RedisServer& RedisCluster::PrimaryOf(const std::string& key) {
  auto primary = servers_.end();
  CHECK(Eventually([&] {
    primary = std::ranges::find_if(servers_, [&](const RedisServer& server) {
      return server.Command({"EXISTS", key}).size() == 1;
    });
    return primary != servers_.end();
  }));
  return *primary;
}

void RedisCluster::HandOver(RedisServer& primary) {
  const RedisServer& replica = ReplicaOf(primary);
  CHECK_EQ(replica.Command({"CLUSTER", "FAILOVER"}), "OK");
  CHECK(Eventually([&] { return IsPrimary(replica) && !IsPrimary(primary); }));
}

// A replica is elected only by those that know it as one.
void RedisCluster::AwaitHealth() {
  const size_t replicas = replicas_ ? primaries_ : 0;
  CHECK(Eventually([&] {
    return HasReplicated(static_cast<int>(replicas)) &&
           absl::c_all_of(servers_, [&](const RedisServer& server) {
             const std::string nodes = server.Command({"CLUSTER", "NODES"});
             return absl::StrContains(server.Command({"CLUSTER", "INFO"}), "cluster_state:ok") &&
                    FindAll(nodes, "master - .* connected [0-9]").size() ==
                        static_cast<size_t>(primaries_) &&
                    FindAll(nodes, "slave .* connected").size() == replicas &&
                    !absl::StrContains(nodes, "fail");
           });
  })) << servers_[0].Command({"CLUSTER", "NODES"});
}

void RedisCluster::MoveSlotOf(const std::string& key, absl::FunctionRef<void()> after_each) {
  const RedisServer& from = PrimaryOf(key);
  const RedisServer& to = *std::ranges::find_if(
      servers_, [&](const RedisServer& server) { return &server != &from && IsPrimary(server); });
  const std::string slot = from.Command({"CLUSTER", "KEYSLOT", key});
  const std::string to_id = to.Command({"CLUSTER", "MYID"});
  CHECK_EQ(to.Command({"CLUSTER", "SETSLOT", slot, "IMPORTING", from.Command({"CLUSTER", "MYID"})}),
           "OK");
  CHECK_EQ(from.Command({"CLUSTER", "SETSLOT", slot, "MIGRATING", to_id}), "OK");
  for (std::string next; !(next = from.Command({"CLUSTER", "GETKEYSINSLOT", slot, "1"})).empty();
       after_each())
    from.Command({"MIGRATE", "127.0.0.1", PortOf(to), next, "0", "10000"});
  for (const RedisServer* server : {&to, &from})
    CHECK_EQ(server->Command({"CLUSTER", "SETSLOT", slot, "NODE", to_id}), "OK");
}

RedisSentinels::RedisSentinels(const std::string& program) {
  const RedisServer& primary = servers_.emplace_back(Replicating({}), program);
  CHECK_EQ(servers_.emplace_back(Replicating({}), program)
               .Command({"REPLICAOF", "127.0.0.1", PortOf(primary)}),
           "OK");
  CHECK(Eventually([&] { return HasReplicated(1); }));
  for (int i = 0; i < 3; ++i) {
    RedisServer& sentinel =
        sentinels_.emplace_back(std::vector<std::string>{"--sentinel"}, program);
    sentinel.Command({"ACL", "SETUSER", "arbiter", "on", absl::StrCat(">", kPassword), "+hello",
                      "+ping", "+sentinel|get-master-addr-by-name"});
    CHECK_EQ(sentinel.Command({"SENTINEL", "MONITOR", "game", "127.0.0.1", PortOf(primary), "2"}),
             "OK");
    CHECK_EQ(sentinel.Command({"SENTINEL", "SET", "game", "down-after-milliseconds", "1000",
                               "failover-timeout", "2000"}),
             "OK");
  }
  AwaitHealth();
}

std::string RedisSentinels::url() const {
  return absl::StrCat("redis+sentinel://",
                      absl::StrJoin(sentinels_, ",",
                                    [](std::string* out, const RedisServer& each) {
                                      absl::StrAppend(out, "127.0.0.1:", each.port());
                                    }),
                      "/game");
}

RedisServer& RedisSentinels::PrimaryOf(const std::string&) {
  auto primary = servers_.end();
  CHECK(Eventually([&] {
    const std::string named =
        sentinels_.back().Command({"SENTINEL", "GET-MASTER-ADDR-BY-NAME", "game"});
    primary = std::ranges::find_if(servers_, [&](const RedisServer& server) {
      return named == "127.0.0.1 " + PortOf(server) && IsPrimary(server);
    });
    return primary != servers_.end();
  }));
  return *primary;
}

void RedisSentinels::HandOver(RedisServer& primary) {
  CHECK(Eventually(
      [&] { return sentinels_.back().Command({"SENTINEL", "FAILOVER", "game"}) == "OK"; }));
  CHECK(Eventually([&] { return &PrimaryOf("") != &primary; }));
}

void RedisSentinels::AwaitHealth() {
  CHECK(Eventually([&] {
    return HasReplicated(1) && absl::c_all_of(sentinels_, [](const RedisServer& sentinel) {
             return sentinel.Command({"SENTINEL", "CKQUORUM", "game"}).starts_with("OK 3 ") &&
                    absl::StrContains(sentinel.Command({"SENTINEL", "REPLICAS", "game"}),
                                      "master-link-status ok");
           });
  }));
}

}  // namespace arbiter::test
