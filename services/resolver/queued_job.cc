#include "services/resolver/queued_job.h"

#include <chrono>

#include "protocol/errors.h"
#include "protos/writer/frames.h"
#include "services/resolver/reports.h"

namespace arbiter::resolver {
namespace {

constexpr Micros kRetryHint = std::chrono::milliseconds(500);

template <typename Message>
Message Parsed(std::string_view bytes) {
  Message message;
  if (!message.ParseFromString(bytes)) message.Clear();
  return message;
}

std::optional<v1::Command::KindCase> CommandOf(const internal::Operation& operation) {
  return operation.has_command() ? std::optional(operation.command().kind_case()) : std::nullopt;
}

}  // namespace

QueuedJob::QueuedJob(internal::Job job, Callback<internal::JobResult> done, OnWorking on_working,
                     Micros now)
    : job_(std::move(job)),
      done_(std::move(done)),
      on_working_(std::move(on_working)),
      expires_at_(job_.expires_at_us()),
      queued_at_(now),
      unresolved_(job_.operations()),
      unconfirmed_(unresolved_) {
  results_.Room(job_.may_take_long() ? 0 : unresolved_.size());
}

void QueuedJob::ReportWorking(Micros now, Micros more_time) {
  if (job_.may_take_long() && expires_at_ >= now) expires_at_ += more_time;
  if (on_working_ == nullptr) return;
  internal::JobResult report;
  report.set_id(job_.id());
  report.set_working(true);
  on_working_(std::move(report));
}

std::optional<std::string_view> QueuedJob::next() const {
  std::string_view rest = unresolved_;
  return TakeFrame(rest);
}

void QueuedJob::Resolve(engine::Turn& turn, const internal::Operation& next,
                        const engine::PackOrError& pack) {
  TakeFrame(unresolved_);
  provisional_.push_back(
      {CommandOf(next), turn.Resolve(next, pack, AddFrame<internal::OperationResult>(results_))});
}

void QueuedJob::Take(std::string_view frame, engine::Disposition disposition) {
  TakeFrame(unresolved_);
  MessageWriter(results_).Merge(frame);
  provisional_.push_back({std::nullopt, disposition});
}

void QueuedJob::Fail(const absl::Status& status) {
  const auto operation = Parsed<internal::Operation>(TakeFrame(unresolved_).value_or(""));
  AddFrame<internal::OperationResult>(results_).error().Merge(
      ToError(absl::IsUnavailable(status) ? WithRetryHint(status, kRetryHint) : status));
  provisional_.push_back({CommandOf(operation), engine::Disposition::kError});
}

void QueuedJob::FailRest(const absl::Status& status) {
  while (next()) Fail(status);
}

bool QueuedJob::Confirm(const Environment& env, size_t& commands) {
  if (provisional_.empty()) return false;
  const bool logs_all = logging::Enabled(Level::kDebug);
  std::string_view results = results_.bytes().substr(confirmed_bytes_);
  for (const auto& [command, disposition] : provisional_) {
    const std::string_view operation = TakeFrame(unconfirmed_).value_or("");
    const std::string_view result = TakeFrame(results).value_or("");
    if (command) env.metrics.CountCommand(*command, disposition);
    if (command && disposition != engine::Disposition::kError) {
      ++commands;
      if (!logs_all) continue;
    }
    // Only a change is logged, so the result of a read, which can be large, is not parsed.
    if (const auto parsed = Parsed<internal::Operation>(operation); parsed.has_request_id())
      LogResult(job_.world(), parsed, Parsed<internal::OperationResult>(result));
  }
  provisional_.clear();
  confirmed_bytes_ = results_.size();
  return true;
}

void QueuedJob::Discard() {
  provisional_.clear();
  unresolved_ = unconfirmed_;
  results_.Truncate(confirmed_bytes_);
}

void QueuedJob::Answer(bool has_mail) {
  internal::JobResult result;
  result.set_id(job_.id());
  result.set_results(results_.Take());
  result.set_has_mail(has_mail);
  std::move(done_)(std::move(result));
}

}  // namespace arbiter::resolver
