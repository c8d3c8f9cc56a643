#include "services/store/redis/durable_writer.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "protocol/errors.h"
#include "services/store/redis/log.h"
#include "services/store/redis/redis_info.h"

namespace arbiter::store {
namespace {

constexpr Micros kRetryHint = std::chrono::milliseconds(500);
constexpr Micros kReviewInterval = std::chrono::seconds(1);
// With appendfsync everysec, Redis can put a write off for two seconds before it starts to sync.
constexpr Micros kLongestSync = std::chrono::seconds(3);

absl::Status Missed(std::string_view how) {
  return WithRetryHint(
      absl::UnavailableError(absl::StrCat("the outcome is unknown: Redis took the write, but ", how,
                                          "; send the request again with its key")),
      kRetryHint);
}

}  // namespace

std::shared_ptr<DurableWriter> DurableWriter::Open(const RedisDialer& dialer,
                                                   const HostPort& server, OnUnfit on_unfit) {
  auto writer = std::make_shared<DurableWriter>(dialer, server, std::move(on_unfit));
  writer->connection_ =
      dialer.Open(server, {.approve =
                               [&dialer, server](std::string_view info) {
                                 return dialer.CheckPrimary(server, RedisInfo(info));
                               },
                           .on_up = [self = writer.get()] { self->OnUp(); }});
  writer->ReviewRegularly();
  return writer;
}

void DurableWriter::Close() {
  closed_ = true;
  connection_->Close();
}

// After a reconnection, the server or its settings may be different.
void DurableWriter::OnUp() {
  config_withheld_ = false;
  review_due_ = true;
  Wake();
}

// Replicas must be counted while nothing is written too, or one could come and go unnoticed.
void DurableWriter::ReviewRegularly() {
  dialer_.loop().After(kReviewInterval, [weak = weak_from_this()] {
    const std::shared_ptr<DurableWriter> self = weak.lock();
    if (self == nullptr || self->closed_) return;
    self->review_due_ = true;
    self->Wake();
    self->ReviewRegularly();
  });
}

void DurableWriter::Send(std::string_view command, RedisConnection::Done done) {
  next_.push_back({command, std::move(done)});
  Wake();
}

void DurableWriter::Wake() {
  if (!std::exchange(busy_, true))
    dialer_.loop().Post([self = shared_from_this()] { self->Flush(); });
}

void DurableWriter::Review(Callback<absl::Status> then) {
  Task find = [this, self = shared_from_this(), then = std::move(then)]() mutable {
    FindLevel(
        *connection_, server_, dialer_.options(), appendfsync_,
        [this, self, then = std::move(then)](const absl::StatusOr<WriteLevel>& level) mutable {
          review_due_ = !level.ok();
          if (level.ok()) Adopt(*level);
          if (!absl::IsFailedPrecondition(level.status())) {
            std::move(then)(level.status());
            return;
          }
          if (on_unfit_) on_unfit_(level.status());
          std::move(then)(
              WithRetryHint(absl::UnavailableError(level.status().message()), kRetryHint));
        });
  };
  if (config_withheld_) {
    std::move(find)();
    return;
  }
  connection_->Send(Encode({"CONFIG", "GET", "appendfsync"}),
                    [this, find = std::move(find)](const absl::StatusOr<Reply>& reply) mutable {
                      config_withheld_ = !reply.ok() || reply->items.size() != 2;
                      appendfsync_ = config_withheld_ ? "" : reply->items[1].text;
                      std::move(find)();
                    });
}

void DurableWriter::Adopt(const WriteLevel& level) {
  on_unfit_ = nullptr;
  const std::optional<WriteLevel> before = std::exchange(level_, level);
  if (before == level) return;
  const std::string address = server_.ToString();
  kLog.Write(before && level.replicas < before->replicas ? Level::kWarning : Level::kInfo,
             "durability level",
             {{"address", address},
              {"waits_for", level.disk ? "disk" : "replicas"},
              {"replicas", absl::StrCat(level.replicas)}});
  if (level.disk && level.syncing == "everysec") {
    kLog.Write(Level::kWarning, "each commit waits up to a second; set appendfsync always",
               {{"address", address}});
  }
  // A provider that withholds CONFIG replaces a failed primary, and does not restart it.
  if (!level.disk && !config_withheld_ && level.syncing != "always") {
    kLog.Write(Level::kWarning,
               "a primary that restarts before a failover can lose commits; set appendonly yes and "
               "appendfsync always",
               {{"address", address}});
  }
}

void DurableWriter::Flush() {
  if (!review_due_) {
    SendBatch();
    return;
  }
  Review([this](const absl::Status& reviewed) {
    if (reviewed.ok()) {
      SendBatch();
      return;
    }
    busy_ = false;
    for (Write& write : std::exchange(next_, {})) std::move(write.done)(reviewed);
  });
}

void DurableWriter::SendBatch() {
  busy_ = !next_.empty();
  if (!busy_) return;
  batch_ = std::make_shared<std::vector<Write>>(std::exchange(next_, {}));
  batch_sent_at_ = dialer_.loop().Now();
  for (Write& write : *batch_) {
    connection_->Send(write.command, [batch = batch_, &write](absl::StatusOr<Reply> reply) {
      write.reply = std::move(reply);
    });
  }
  Wait();
}

void DurableWriter::Wait() {
  // Redis must answer before the connection counts as silent.
  const std::string patience =
      absl::StrCat(dialer_.options().timeout / std::chrono::milliseconds(2));
  const std::string replicas = absl::StrCat(level_->replicas);
  const std::string wait = level_->disk ? Encode({"WAITAOF", "1", replicas, patience})
                                        : Encode({"WAIT", replicas, patience});
  if (dialer_.options().durability != Durability::kAuto) {
    connection_->Send(wait, [self = shared_from_this()](const absl::StatusOr<Reply>& waited) {
      self->OnWaited(waited, false);
    });
    return;
  }
  // A replica that has come since the last review could be promoted too.
  const auto waited = std::make_shared<absl::StatusOr<Reply>>();
  connection_->Send(wait, [waited](absl::StatusOr<Reply> reply) { *waited = std::move(reply); });
  connection_->Send(Encode({"INFO", "replication"}), [this, self = shared_from_this(),
                                                      waited](const absl::StatusOr<Reply>& info) {
    OnWaited(info.ok() ? *waited : info,
             info.ok() && RedisInfo(info->text).OnlineReplicas() > level_->replicas);
  });
}

void DurableWriter::OnWaited(const absl::StatusOr<Reply>& waited, bool has_new_replica) {
  if (has_new_replica) {
    Review([this](const absl::Status& reviewed) {
      if (reviewed.ok()) {
        Wait();
      } else {
        FinishBatch(Judge(reviewed));
      }
    });
    return;
  }
  const absl::Status level = Judge(waited);
  if (!level.ok() && waited.ok() && level_->disk && level_->syncing != "always" &&
      dialer_.loop().Now() - batch_sent_at_ < kLongestSync) {
    Wait();
  } else {
    FinishBatch(level);
  }
}

absl::Status DurableWriter::Judge(const absl::StatusOr<Reply>& waited) const {
  if (!waited.ok())
    return Missed(absl::StrCat("did not confirm it (", waited.status().message(), ")"));
  if (level_->disk && waited->items.at(0).integer < 1)
    return Missed("did not put it on its disk in time (is appendfsync always?)");
  const int64_t confirmed = level_->disk ? waited->items.at(1).integer : waited->integer;
  if (std::cmp_greater_equal(confirmed, level_->replicas)) return absl::OkStatus();
  const RedisOptions& options = dialer_.options();
  const bool counted =
      options.durability == Durability::kAuto && level_->replicas > options.replicas;
  return Missed(
      absl::StrCat(confirmed, " of ", level_->replicas, " replicas confirmed it in time",
                   counted ? absl::StrCat(" (", AdviceOnMissingReplica(options), ")") : ""));
}

void DurableWriter::FinishBatch(const absl::Status& level) {
  const std::shared_ptr<std::vector<Write>> batch = std::exchange(batch_, nullptr);
  for (Write& write : *batch) {
    const bool wrote = write.reply.ok() &&
                       (write.reply->kind != Reply::Kind::kInteger || write.reply->integer != 0);
    std::move(write.done)(wrote && !level.ok() ? level : std::move(write.reply));
  }
  Flush();
}

bool MissedDurability(const absl::Status& status) { return RetryHint(status).has_value(); }

}  // namespace arbiter::store
