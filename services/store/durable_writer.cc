#include "services/store/durable_writer.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "services/runtime/errors.h"

namespace arbiter::store {
namespace {

constexpr Micros kRetryHint = std::chrono::milliseconds(500);

absl::Status Missed(std::string_view how) {
  return WithRetryHint(
      absl::UnavailableError(absl::StrCat("the outcome is unknown: Redis took the write, but ", how,
                                          "; send the request again with its key")),
      kRetryHint);
}

}  // namespace

DurableWriter::DurableWriter(const RedisDialer& dialer, const HostPort& server,
                             std::function<void(const absl::Status&)> on_unfit)
    : loop_(dialer.loop()),
      to_disk_(dialer.options().durability == Durability::kDisk),
      replicas_(std::max(dialer.options().replicas, to_disk_ ? 0U : 1U)),
      server_(server),
      on_unfit_(std::move(on_unfit)),
      connection_(dialer.OpenPrimary(server, {.on_up = [this] { CheckSyncing(); }})) {
  // Redis must answer before the connection counts as silent.
  const std::string patience =
      absl::StrCat(dialer.options().timeout / std::chrono::milliseconds(2));
  const std::string replicas = absl::StrCat(replicas_);
  wait_ = to_disk_ ? Encode({"WAITAOF", "1", replicas, patience})
                   : Encode({"WAIT", replicas, patience});
}

// CONFIG is often withheld. If Redis syncs less often, most writes then miss the level.
void DurableWriter::CheckSyncing() {
  if (!to_disk_) return;
  connection_->Send(
      Encode({"CONFIG", "GET", "appendfsync"}),
      [server = server_, on_unfit = on_unfit_](const absl::StatusOr<Reply>& reply) {
        if (!reply.ok() || reply->items.size() != 2 || reply->items[1].text == "always") return;
        on_unfit(absl::FailedPreconditionError(
            absl::StrCat("Redis at ", server.ToString(), " has appendfsync ", reply->items[1].text,
                         ", and the durability level disk needs always")));
      });
}

void DurableWriter::Send(std::string_view command, RedisConnection::Done done) {
  next_.push_back({command, std::move(done)});
  if (!std::exchange(busy_, true)) loop_.Post([self = shared_from_this()] { self->Flush(); });
}

void DurableWriter::Flush() {
  busy_ = !next_.empty();
  if (!busy_) return;
  const auto batch = std::make_shared<std::vector<Write>>(std::exchange(next_, {}));
  for (Write& write : *batch) {
    connection_->Send(write.command, [batch, &write](absl::StatusOr<Reply> reply) {
      write.reply = std::move(reply);
    });
  }
  connection_->Send(wait_, [self = shared_from_this(), batch](const absl::StatusOr<Reply>& waited) {
    const absl::Status level = self->Judge(waited);
    for (Write& write : *batch) {
      const bool wrote = write.reply.ok() &&
                         (write.reply->kind != Reply::Kind::kInteger || write.reply->integer != 0);
      std::move(write.done)(wrote && !level.ok() ? level : std::move(write.reply));
    }
    self->Flush();
  });
}

absl::Status DurableWriter::Judge(const absl::StatusOr<Reply>& waited) const {
  if (!waited.ok())
    return Missed(absl::StrCat("did not confirm it (", waited.status().message(), ")"));
  if (to_disk_ && waited->items.at(0).integer < 1)
    return Missed("did not put it on its disk in time (is appendfsync always?)");
  const int64_t confirmed = to_disk_ ? waited->items.at(1).integer : waited->integer;
  if (std::cmp_greater_equal(confirmed, replicas_)) return absl::OkStatus();
  return Missed(absl::StrCat(confirmed, " of ", replicas_, " replicas confirmed it in time"));
}

bool MissedDurability(const absl::Status& status) { return RetryHint(status).has_value(); }

}  // namespace arbiter::store
