#include "services/resolver/reports.h"

#include <algorithm>
#include <vector>

#include "protocol/errors.h"
#include "services/runtime/labels.h"

namespace arbiter::resolver {
namespace {

bool IsExpiry(const v1::Event& event) {
  return event.has_world_deleted() && event.request_id().empty();
}

}  // namespace

void LogResult(const std::string& world, const internal::Operation& operation,
               const internal::OperationResult& result) {
  const auto code = static_cast<absl::StatusCode>(result.error().code());
  Level level = operation.has_command() ? Level::kDebug : Level::kInfo;
  if (IsServiceFault(code)) level = Level::kWarning;
  if (!logging::Enabled(level)) return;

  const auto* kind = internal::Operation::descriptor()->FindFieldByNumber(operation.kind_case());
  const std::string code_name = absl::StatusCodeToString(code);
  const std::string request_id = engine::RequestIdOf(operation);
  const std::vector<logging::Field> fields = {
      {"request_id", request_id},
      {"world", world},
      {"operation", kind == nullptr ? "" : kind->name()},
      {"command", LabelOf(operation.command().kind_case())},
      {"outcome", result.has_outcome() ? LabelOf(result.outcome()) : ""},
      {"refusal", result.outcome().refusal().message()},
      {"code", code_name},
      {"error", result.error().message()}};
  if (IsServiceFault(code)) {
    kLog.WriteRateLimited(level, "request not resolved", fields);
  } else {
    kLog.Write(level, "request resolved", fields);
  }
}

void ReportCommit(const Environment& env, const std::string& world,
                  const engine::EventTally& events) {
  env.metrics.commits.Increment();
  env.metrics.gameplay.Count(events);
  for (const v1::Event& event : events.notable) {
    if (event.has_pack_changed()) env.metrics.upgrades.Increment();
    if (IsExpiry(event)) {
      env.metrics.expiries.Increment();
      kLog.Write(Level::kInfo, "world expired", {{"world", world}});
    }
    if (const v1::Refusal* overrun = OverrunIn(event)) {
      kLog.WriteRateLimited(Level::kWarning, "budget exceeded",
                            {{"request_id", event.request_id()},
                             {"world", world},
                             {"entity", event.entity()},
                             {"error", overrun->message()}});
    }
  }
}

void ReportUnconfirmedCommit(const std::string& world, const engine::EventTally& events,
                             const absl::Status& why) {
  if (std::ranges::any_of(events.notable, IsExpiry))
    kLog.Write(Level::kWarning, "world may have expired",
               {{"world", world}, {"error", why.message()}});
}

void ReportWarnings(const std::string& world, const std::vector<engine::Warning>& warnings) {
  for (const engine::Warning& warning : warnings) {
    kLog.WriteRateLimited(
        Level::kWarning, warning.message,
        {{"world", world}, {"entity", warning.entity}, {warning.detail_name, warning.detail}});
  }
}

}  // namespace arbiter::resolver
