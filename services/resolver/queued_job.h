// A job at its resolver, and its results so far. A result is provisional until it is confirmed.

#ifndef ARBITER_SERVICES_RESOLVER_QUEUED_JOB_H_
#define ARBITER_SERVICES_RESOLVER_QUEUED_JOB_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "arbiter/internal/resolver.pb.h"
#include "engine/host/turn.h"
#include "services/resolver/environment.h"

namespace arbiter::resolver {

using OnWorking = std::function<void(internal::JobResult)>;

class QueuedJob {
 public:
  QueuedJob(internal::Job job, Callback<internal::JobResult> done, OnWorking on_working,
            Micros now);
  QueuedJob(const QueuedJob&) = delete;
  QueuedJob& operator=(const QueuedJob&) = delete;

  // When it was queued, the first time that this is called.
  std::optional<Micros> TakeQueueTime() { return std::exchange(queued_at_, {}); }
  // `now` is the store's time.
  bool HasExpired(Micros now) const { return expires_at_ != Micros(0) && expires_at_ < now; }
  // Tells the gateway to keep waiting. A job that may take long gets `more_time`, unless it has
  // expired.
  void ReportWorking(Micros now, Micros more_time);

  // The first operation that has no result, encoded.
  std::optional<std::string_view> next() const;
  // Each gives the next operation its result.
  void Resolve(engine::Turn& turn, const internal::Operation& next,
               const engine::PackOrError& pack);
  // `frame` is the result of an operation that is not a command.
  void Take(std::string_view frame, engine::Disposition disposition);
  void Fail(const absl::Status& status);
  void FailRest(const absl::Status& status);

  // Makes the results final, and reports them. Returns whether there were any new ones, and adds
  // those of commands to `commands`.
  bool Confirm(const Environment& env, size_t& commands);
  // Drops the results that are not final.
  void Discard();

  bool finished() const { return provisional_.empty() && !next(); }
  void Answer(bool has_mail = false);

 private:
  struct Provisional {
    std::optional<v1::Command::KindCase> command;
    engine::Disposition disposition;
  };

  const internal::Job job_;
  Callback<internal::JobResult> done_;
  OnWorking on_working_;
  Micros expires_at_;
  std::optional<Micros> queued_at_;
  // Both are tails of the job's operations.
  std::string_view unresolved_;
  std::string_view unconfirmed_;
  Encoding results_;
  size_t confirmed_bytes_ = 0;
  std::vector<Provisional> provisional_;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_QUEUED_JOB_H_
