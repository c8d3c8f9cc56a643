#include "services/store/redis/redis_router.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "services/store/redis/log.h"

namespace arbiter::store {
namespace {

// How many attempts are made without delay. More suggest that a slot is changing hands.
constexpr int kEagerAttempts = 3;
constexpr Micros kResendDelay = std::chrono::milliseconds(10);

// Whether Redis did nothing with a command, and will do it later or elsewhere.
bool IsDeferral(const absl::Status& status) {
  return IsRedisError(status, "MOVED ") || IsRedisError(status, "ASK ") ||
         IsRedisError(status, "TRYAGAIN") || IsRedisError(status, "NOSCRIPT");
}

// A redirect ends in HOST:PORT. An IPv6 host has no brackets, and no host means the sender's.
HostPort DestinationOf(const absl::Status& redirect, const HostPort& sender) {
  const std::string error = RedisError(redirect).value_or("");
  const std::string place = error.substr(error.rfind(' ') + 1);
  const size_t colon = place.rfind(':');
  uint32_t port = 0;
  if (colon == std::string::npos || !absl::SimpleAtoi(place.substr(colon + 1), &port))
    return sender;
  return {colon == 0 ? sender.host : place.substr(0, colon), static_cast<uint16_t>(port)};
}

}  // namespace

struct RedisRouter::Gathering {
  Slot slot;
  std::vector<std::string> commands;
  Done done;
  Reply replies{.kind = Reply::Kind::kList};
  absl::Status status;
  size_t answered = 0;
};

RedisRouter::RedisRouter(const RedisDialer& dialer, RedisMetrics& metrics, Listener listener)
    : dialer_(dialer),
      metrics_(metrics),
      listener_(std::move(listener)),
      topology_(dialer, [this] { FollowTopology(); }) {}

// A writer with a call in flight and its connection hold each other.
RedisRouter::~RedisRouter() {
  for (const auto& [server, node] : nodes_) {
    if (node.writer != nullptr) node.writer->Close();
  }
}

absl::Status RedisRouter::status() const {
  absl::Status status = topology_.status();
  for (const auto& [server, node] : nodes_) {
    if (node.connection->status().ok()) return absl::OkStatus();
    status.Update(node.connection->status());
  }
  return status;
}

void RedisRouter::Send(Call call, Done done) {
  Attempt(std::make_unique<Move>(std::move(call), std::move(done),
                                 dialer_.loop().Now() + dialer_.options().timeout));
}

void RedisRouter::Attempt(std::unique_ptr<Move> move, std::optional<HostPort> asked) {
  const HostPort* server = asked ? &*asked : topology_.PrimaryOf(move->call.slot);
  if (server == nullptr) {
    topology_.Doubt();
    dialer_.loop().Post([move = std::move(move)] {
      std::move(move->done)(absl::UnavailableError(
          absl::StrCat("no server of the Redis cluster has slot ", move->call.slot)));
    });
    return;
  }
  ++move->attempts;
  Node& node = NodeAt(*server);
  const Call& call = move->call;
  Done done = [this, server = *server,
               move = std::move(move)](absl::StatusOr<Reply> reply) mutable {
    OnReply(std::move(move), server, std::move(reply));
  };
  if (asked) node.connection->Send(Encode({"ASKING"}), IgnoreReply);
  if (call.kind == Script::Kind::kDurable && node.writer != nullptr) {
    node.writer->Send(call.command, std::move(done));
  } else if (call.kind == Script::Kind::kUrgent) {
    if (node.urgent == nullptr) node.urgent = dialer_.Open(*server, {});
    node.urgent->Send(call.command, std::move(done));
  } else {
    node.connection->Send(call.command, std::move(done));
  }
}

void RedisRouter::OnReply(std::unique_ptr<Move> move, const HostPort& server,
                          absl::StatusOr<Reply> reply) {
  const absl::Status& status = reply.status();
  if (IsRedisError(status, "CLUSTERDOWN")) topology_.Doubt();
  if (!IsDeferral(status) || dialer_.loop().Now() >= move->give_up_at) {
    std::move(move->done)(std::move(reply));
    return;
  }
  if (IsRedisError(status, "NOSCRIPT")) {
    const std::string load = Encode({"SCRIPT", "LOAD", move->call.script});
    NodeAt(server).connection->Send(
        load, [this, move = std::move(move)](absl::StatusOr<Reply> loaded) mutable {
          if (loaded.ok()) {
            Attempt(std::move(move));
          } else {
            std::move(move->done)(std::move(loaded));
          }
        });
    return;
  }
  metrics_.redirects.Increment();
  if (IsRedisError(status, "MOVED "))
    topology_.NoteMoved(move->call.slot, DestinationOf(status, server));
  // A script names keys that may not exist, so no server takes it until the whole slot has moved.
  std::optional<HostPort> asked;
  if (IsRedisError(status, "ASK ") && move->call.script.empty())
    asked = DestinationOf(status, server);
  const Micros delay = asked || move->attempts < kEagerAttempts ? Micros(0) : kResendDelay;
  dialer_.loop().After(
      delay, [this, asked, move = std::move(move)]() mutable { Attempt(std::move(move), asked); });
}

// MULTI would do, but a Redis that is full refuses it even for reads.
void RedisRouter::SendAll(Slot slot, std::vector<std::string> commands, Done done) {
  const auto gathering = std::make_shared<Gathering>(slot, std::move(commands), std::move(done));
  const HostPort* server = topology_.PrimaryOf(slot);
  if (server == nullptr) {
    SendInTurn(gathering);
    return;
  }
  for (const std::string& command : gathering->commands) {
    NodeAt(*server).connection->Send(command, [this, gathering](absl::StatusOr<Reply> reply) {
      gathering->status.Update(reply.status());
      if (reply.ok()) gathering->replies.items.push_back(*std::move(reply));
      if (++gathering->answered < gathering->commands.size()) return;
      if (gathering->status.ok()) {
        std::move(gathering->done)(std::move(gathering->replies));
      } else if (IsDeferral(gathering->status)) {
        // Sends all the commands again, or the redirected one would run after the others.
        gathering->replies.items.clear();
        SendInTurn(gathering);
      } else {
        std::move(gathering->done)(gathering->status);
      }
    });
  }
}

void RedisRouter::SendInTurn(const std::shared_ptr<Gathering>& gathering) {
  const size_t next = gathering->replies.items.size();
  if (next == gathering->commands.size()) {
    std::move(gathering->done)(std::move(gathering->replies));
    return;
  }
  Send({gathering->slot, gathering->commands[next]},
       [this, gathering](absl::StatusOr<Reply> reply) {
         if (!reply.ok()) {
           std::move(gathering->done)(std::move(reply));
           return;
         }
         gathering->replies.items.push_back(*std::move(reply));
         SendInTurn(gathering);
       });
}

void RedisRouter::Examine() {
  for (const auto& entry : nodes_) {
    const HostPort& server = entry.first;
    entry.second.connection->Send(
        Encode({"INFO"}), [this, server](const absl::StatusOr<Reply>& info) {
          if (!info.ok()) return;
          if (const absl::Status fit = TakeInfo(server, info->text); !fit.ok())
            nodes_.at(server).connection->Drop(fit);
        });
  }
}

absl::Status RedisRouter::TakeInfo(const HostPort& server, std::string_view text) {
  const RedisInfo info(text);
  ABSL_RETURN_IF_ERROR(dialer_.CheckPrimary(server, info));
  const std::string_view policy = info.Text("maxmemory_policy");
  Node& node = nodes_.at(server);
  node.eviction = absl::OkStatus();
  if (!policy.empty() && policy != "noeviction") {
    const std::string why =
        absl::StrCat("Redis at ", server.ToString(), " has maxmemory-policy ", policy,
                     ", so it may throw worlds away; set it to noeviction");
    // A running service stays up, so that its metrics can report the problem.
    if (!started_) return absl::FailedPreconditionError(why);
    node.eviction = absl::UnavailableError(why);
  }
  const auto limit = static_cast<double>(info.Number("maxmemory"));
  node.memory_used = limit == 0 ? 0 : static_cast<double>(info.Number("used_memory")) / limit;
  SumUpInfo();
  return absl::OkStatus();
}

void RedisRouter::SumUpInfo() {
  absl::Status eviction;
  memory_used_ = 0;
  for (const auto& [server, node] : nodes_) {
    eviction.Update(node.eviction);
    memory_used_ = std::max(memory_used_, node.memory_used);
  }
  metrics_.memory_used.Set(memory_used_);
  metrics_.evicting.Set(eviction.ok() ? 0 : 1);
  if (std::exchange(eviction_, eviction) != eviction && !eviction.ok())
    kLog.Write(Level::kError, "Redis may evict keys", {{"error", eviction.message()}});
}

RedisRouter::Node& RedisRouter::NodeAt(const HostPort& server) {
  const auto [entry, is_new] = nodes_.try_emplace(server);
  Node& node = entry->second;
  if (!is_new) return node;
  node.connection = dialer_.Open(
      server, {.approve = [this, server](std::string_view info) { return TakeInfo(server, info); },
               .on_up = [this, server] { Report(server, absl::OkStatus()); },
               .on_down = [this, server](const absl::Status& why) { Report(server, why); }});
  // A primary that takes over later must not stop the service, though it may have no replica yet.
  if (dialer_.options().durability != Durability::kPrimary)
    node.writer = DurableWriter::Open(dialer_, server, started_ ? nullptr : listener_.on_unfit);
  return node;
}

void RedisRouter::Report(const HostPort& server, const absl::Status& status) {
  if (!status.ok()) topology_.Doubt();
  if (absl::IsFailedPrecondition(status)) listener_.on_unfit(status);
  if (std::exchange(nodes_.at(server).reported, status) == status) return;
  if (status.ok()) {
    kLog.Write(Level::kInfo, "connected to Redis", {{"address", server.ToString()}});
    listener_.on_primary_up();
  } else {
    kLog.Write(Level::kWarning, "cannot use Redis", {{"error", status.message()}});
  }
  Announce();
}

void RedisRouter::FollowTopology() {
  if (!topology_.status().ok())
    kLog.WriteRateLimited(Level::kWarning, "cannot use Redis",
                          {{"error", topology_.status().message()}});
  std::erase_if(nodes_, [this](const auto& entry) {
    if (absl::c_linear_search(topology_.primaries(), entry.first)) return false;
    entry.second.connection->Close();
    if (entry.second.urgent != nullptr) entry.second.urgent->Close();
    if (entry.second.writer != nullptr) entry.second.writer->Close();
    return true;
  });
  SumUpInfo();
  Announce();
}

void RedisRouter::Announce() {
  metrics_.primaries_down.Set(
      static_cast<double>(absl::c_count_if(topology_.primaries(), [this](const HostPort& server) {
        return !NodeAt(server).connection->status().ok();
      })));
  listener_.on_news();
}

}  // namespace arbiter::store
