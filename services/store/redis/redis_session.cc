#include "services/store/redis/redis_session.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "engine/host/records.h"
#include "services/store/redis/log.h"
#include "services/store/redis/scripts.h"

namespace arbiter::store {
namespace {

constexpr auto kInspectionInterval = std::chrono::seconds(1);
constexpr auto kRetryDelay = std::chrono::milliseconds(100);
constexpr auto kTimeInterval = std::chrono::milliseconds(500);
// A slower answer says too little about when Redis read its clock.
constexpr auto kLongestTimeTrip = std::chrono::milliseconds(50);

Micros ParseTime(const Reply& time) {
  int64_t seconds = 0;
  int64_t micros = 0;
  if (!absl::SimpleAtoi(time.items.at(0).text, &seconds) ||
      !absl::SimpleAtoi(time.items.at(1).text, &micros))
    return {};
  return std::chrono::seconds(seconds) + Micros(micros);
}

}  // namespace

absl::Status ExplainWrongType(absl::Status status) {
  if (!IsRedisError(status, "WRONGTYPE")) return status;
  return absl::DataLossError(
      "a key in Redis has been replaced by one of another type; delete it there");
}

RedisSession::RedisSession(RedisDialer dialer, metrics::Registry& registry,
                           std::function<void(absl::Status)> on_unfit)
    : dialer_(std::move(dialer)),
      loop_(dialer_.loop()),
      on_unfit_(std::move(on_unfit)),
      metrics_(registry),
      keys_{dialer_.options().prefix},
      router_(dialer_, metrics_,
              {.on_news = [this] { OnNews(); },
               .on_primary_up = [this] { Inspect(); },
               .on_unfit = on_unfit_}),
      subscriptions_(dialer_, router_.topology()),
      losses_(router_, metrics_),
      meta_script_(std::string(kMetaScript), Script::Kind::kDurable) {
  loop_.Every(kTimeInterval, [this] { ReadTime(); });
  loop_.Every(kInspectionInterval, [this] {
    Inspect();
    if (status_.ok()) losses_.Check([] {});
  });
}

const absl::Status& RedisSession::status() const {
  if (!losses_.status().ok()) return losses_.status();
  return status_.ok() ? router_.eviction() : status_;
}

void RedisSession::Send(std::string_view purpose, absl::Span<const std::string_view> command,
                        Done done) {
  if (Done admitted = Admit(purpose, std::move(done)))
    router_.Send({SlotOf(command[1]), Encode(command)}, std::move(admitted));
}

void RedisSession::Read(std::string_view purpose, const std::string& mark,
                        absl::Span<const Command> commands, Done done) {
  std::vector<std::string> encoded;
  std::ranges::transform(commands, std::back_inserter(encoded), Encode);
  if (Done admitted = Admit(purpose, std::move(done)))
    losses_.Read(mark, std::move(encoded), std::move(admitted));
}

void RedisSession::Evaluate(std::string_view purpose, const Script& script, Command arguments,
                            Done done) {
  const Slot slot = SlotOf(arguments[1]);
  arguments.insert(arguments.begin(), {"EVALSHA", script.hash()});
  if (Done admitted = Admit(purpose, std::move(done)))
    router_.Send({slot, Encode(arguments), script.text(), script.kind()}, std::move(admitted));
}

void RedisSession::Write(std::string_view purpose, const Script& script, const std::string& mark,
                         const Command& keys, const Command& arguments, Done done) {
  if (Done admitted = Admit(purpose, std::move(done)))
    losses_.Write(mark, script, keys, arguments, std::move(admitted));
}

RedisSession::Done RedisSession::Admit(std::string_view purpose, Done done) {
  Done measured = [this, purpose, sent_at = loop_.Now(),
                   done = std::move(done)](absl::StatusOr<Reply> reply) mutable {
    metrics_.Count(purpose, reply.status(), loop_.Now() - sent_at);
    // A lost connection is logged elsewhere.
    if (RedisError(reply.status()) || MissedDurability(reply.status())) {
      kLog.WriteRateLimited(Level::kWarning, "Redis refused a call",
                            {{"purpose", purpose}, {"error", reply.status().message()}});
    }
    if (!reply.ok()) reply = ExplainWrongType(reply.status());
    std::move(done)(std::move(reply));
  };
  if (status().ok()) return measured;
  loop_.Post([done = std::move(measured), why = status()]() mutable { std::move(done)(why); });
  return nullptr;
}

void RedisSession::OnNews() {
  if (const absl::Status reached = router_.status(); !reached.ok()) {
    SetStatus(reached);
  } else if (!status_.ok()) {
    Inspect();
  }
  subscriptions_.Review();
}

// This runs on every connection and at intervals, since Redis may have been replaced or emptied
// meanwhile.
void RedisSession::Inspect() {
  if (!router_.status().ok() || std::exchange(inspecting_, true)) return;
  if (keys_.partitions != 0) {
    ReadMeta(absl::OkStatus());
    return;
  }
  // Only a service that is starting writes meta. The read shows whether that worked.
  router_.Send(
      {SlotOf(keys_.Meta()),
       Encode({"EVALSHA", meta_script_.hash(), "1", keys_.Meta(),
               absl::StrCat(engine::kStoredFormat), absl::StrCat(dialer_.options().partitions)}),
       meta_script_.text(), meta_script_.kind()},
      [this](const absl::StatusOr<Reply>& written) { ReadMeta(written.status()); });
}

void RedisSession::ReadMeta(const absl::Status& written) {
  router_.SendAll(
      SlotOf(keys_.Meta()),
      {Encode({"HMGET", keys_.Meta(), "format", "partitions"}), Encode({"TIME"})},
      [this, written](const absl::StatusOr<Reply>& inspection) {
        const bool starting = keys_.partitions == 0;
        absl::Status status = inspection.ok() ? Adopt(*inspection) : inspection.status();
        if (inspection.ok() && absl::IsUnavailable(status) && !written.ok()) status = written;
        if (!status.ok() && (inspection.ok() || RedisError(status)))
          kLog.WriteRateLimited(Level::kWarning, "cannot use Redis", {{"error", status.message()}});
        // Only the first check is waited for, since later calls check their own marks.
        if (starting && status.ok()) {
          losses_.Check([this] { EndInspection(absl::OkStatus()); });
        } else {
          EndInspection(status);
        }
      });
}

void RedisSession::EndInspection(const absl::Status& status) {
  if (absl::IsFailedPrecondition(status)) on_unfit_(status);
  // The other servers of a cluster stay in use while the server that has meta is down.
  if (!status_.ok() || absl::IsFailedPrecondition(status))
    SetStatus(status.ok() ? router_.status() : absl::UnavailableError(status.message()));
  if (status_.ok()) router_.NoteStarted();
  inspecting_ = !status.ok();
  if (status.ok()) return;
  loop_.After(kRetryDelay, [this] {
    inspecting_ = false;
    Inspect();
  });
}

absl::Status RedisSession::Adopt(const Reply& inspection) {
  const std::vector<Reply>& meta = inspection.items.at(0).items;
  if (keys_.partitions != 0) {
    losses_.NoteMeta(keys_.Meta(), meta.at(1).kind != Reply::Kind::kNil);
    if (!losses_.status().ok()) return absl::OkStatus();
  }
  uint32_t format = 0;
  uint32_t partitions = 0;
  if (!absl::SimpleAtoi(meta.at(0).text, &format) ||
      !absl::SimpleAtoi(meta.at(1).text, &partitions) || partitions == 0) {
    return absl::UnavailableError(absl::StrCat(keys_.Meta(), " in Redis is missing or damaged"));
  }
  if (format != engine::kStoredFormat) {
    return absl::FailedPreconditionError(absl::StrCat("the data in Redis has format ", format,
                                                      ", and this version of Arbiter reads format ",
                                                      engine::kStoredFormat));
  }
  if (keys_.partitions != 0 && keys_.partitions != partitions) {
    return absl::FailedPreconditionError(
        "the number of partitions in Redis has changed; start this service again");
  }
  if (std::exchange(keys_.partitions, partitions) == 0) losses_.Watch(keys_);
  metrics_.partitions.Set(partitions);
  if (!status_.ok()) time_offset_ = ParseTime(inspection.items.at(1)) - loop_.Now();
  return absl::OkStatus();
}

// In a cluster every service asks the same server, so that they agree.
void RedisSession::ReadTime() {
  if (!status_.ok()) return;
  router_.Examine();
  Done take = [this, asked_at = loop_.Now()](const absl::StatusOr<Reply>& time) {
    if (time.ok() && loop_.Now() - asked_at <= kLongestTimeTrip)
      time_offset_ = ParseTime(*time) - loop_.Now();
  };
  if (Done admitted = Admit("time", std::move(take)))
    router_.Send({SlotOf(keys_.Meta()), Encode({"TIME"})}, std::move(admitted));
}

void RedisSession::SetStatus(const absl::Status& status) {
  status_ = status;
  metrics_.up.Set(status.ok() ? 1 : 0);
}

}  // namespace arbiter::store
