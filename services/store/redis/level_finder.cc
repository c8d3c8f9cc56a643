#include "services/store/redis/level_finder.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "services/runtime/then.h"
#include "services/store/redis/key_layout.h"
#include "services/store/redis/redis_info.h"
#include "services/store/redis/scripts.h"

namespace arbiter::store {
namespace {

using Found = Callback<absl::StatusOr<WriteLevel>>;

// With their default settings, sentinels stop promoting a replica well before this.
constexpr std::chrono::seconds kLongestAbsence = std::chrono::minutes(10);

bool IsCluster(const RedisOptions& options) {
  return options.address.form == RedisAddress::Form::kCluster;
}

bool CanSync(const std::string& syncing) { return syncing != "off" && syncing != "no"; }

absl::StatusOr<WriteLevel> Choose(const HostPort& server, const RedisOptions& options,
                                  uint32_t known_replicas, const std::string& syncing) {
  const uint32_t replicas = std::max(options.replicas, known_replicas);
  const bool automatic = options.durability == Durability::kAuto;
  if (options.durability == Durability::kReplicas || (automatic && replicas > 0))
    return WriteLevel{.replicas = std::max(replicas, 1U), .syncing = syncing};
  if (CanSync(syncing)) return WriteLevel{.disk = true, .replicas = replicas, .syncing = syncing};
  return absl::FailedPreconditionError(absl::StrCat(
      "Redis at ", server.ToString(), " has ", automatic ? "no replica and " : "",
      syncing == "off" ? "no append-only file" : "appendfsync no",
      ", so one failure would lose acknowledged commands; ", automatic ? "add a replica, " : "",
      "set appendonly yes and appendfsync always, or accept the risk with --durability primary"));
}

void CountReplicas(RedisConnection& connection, const RedisOptions& options, const RedisInfo& info,
                   bool can_sync, Callback<absl::StatusOr<uint32_t>> done) {
  const uint32_t online = info.OnlineReplicas();
  // A replica that is still in its first sync is worth waiting for if there is nothing else.
  const uint32_t least =
      std::max(online, !can_sync && info.Number("connected_slaves") > 0 ? 1U : 0U);
  const bool cluster = IsCluster(options);
  // A restart from a snapshot also gives a server a second ID, but only a replica receives a
  // stream.
  const bool was_replica = info.Number("total_net_repl_input_bytes") > 0;
  connection.Send(
      cluster ? Encode({"CLUSTER", "NODES"})
              : Encode({"EVAL", kReplicasScript, "1", KeyLayout{options.prefix}.Replicas(),
                        absl::StrCat(online), info.Text("master_replid"),
                        was_replica ? info.Text("master_replid2") : "", can_sync ? "0" : "1",
                        absl::StrCat(kLongestAbsence.count())}),
      Then<Reply>(std::move(done), [cluster, least](const Reply& reply, auto counted) {
        std::move(counted)(std::max(least, cluster ? CountClusterReplicas(reply.text)
                                                   : static_cast<uint32_t>(reply.integer)));
      }));
}

void FindFromInfo(RedisConnection& connection, const HostPort& server, const RedisOptions& options,
                  const RedisInfo& info, std::string syncing, Found done) {
  if (info.Text("aof_enabled") != "1") syncing = "off";
  if (options.durability != Durability::kAuto) {
    std::move(done)(Choose(server, options, 0, syncing));
    return;
  }
  CountReplicas(
      connection, options, info, CanSync(syncing),
      Then<uint32_t>(std::move(done), [&server, &options, syncing](uint32_t count, Found found) {
        std::move(found)(Choose(server, options, count, syncing));
      }));
}

}  // namespace

void FindLevel(RedisConnection& connection, const HostPort& server, const RedisOptions& options,
               const std::string& appendfsync, Callback<absl::StatusOr<WriteLevel>> done) {
  connection.Send(Encode({"INFO"}),
                  Then<Reply>(std::move(done), [&connection, &server, &options, appendfsync](
                                                   const Reply& info, Found found) {
                    FindFromInfo(connection, server, options, RedisInfo(info.text), appendfsync,
                                 std::move(found));
                  }));
}

std::string AdviceOnMissingReplica(const RedisOptions& options) {
  return absl::StrCat("if a replica is gone for good, ",
                      IsCluster(options)
                          ? "remove it with CLUSTER FORGET"
                          : absl::StrCat("delete the key ", KeyLayout{options.prefix}.Replicas()));
}

}  // namespace arbiter::store
