#include "services/gateway/core/metrics.h"

#include <string>

#include "arbiter/v1/service.pb.h"

namespace arbiter::gateway {
namespace {

NumberedLabel ResyncCauses() {
  NumberedLabel causes = NumberedLabel::Of("cause", v1::Snapshot::Cause_descriptor());
  causes.values.erase(v1::Snapshot::CAUSE_START);
  return causes;
}

}  // namespace

Metrics::Metrics(metrics::Registry& registry)
    : batch_commands(AddSizes(registry, "arbiter_batch_commands",
                              "Commands in each batch that a caller sent.")),
      jobs(AddCounter(registry, "arbiter_jobs_total",
                      "Batches of one world's operations sent to resolvers.")),
      retries(AddCounter(registry, "arbiter_job_retries_total",
                         "Jobs sent again after a redirect, break or silence.")),
      queued(AddGauge(registry, "arbiter_queued_operations",
                      "Commands and reads that have no answer yet.")),
      shed(registry, "arbiter_shed_operations_total",
           "Operations that were never sent to a resolver, by cause.",
           {"cause",
            {{kGatewayFull, "gateway_full"}, {kWorldFull, "world_full"}, {kTooLate, "too_late"}}}),
      watchers(AddGauge(registry, "arbiter_watchers", "Open watches.")),
      resyncs(registry, "arbiter_resyncs_total",
              "Snapshots sent because a cursor could not be followed, by cause.", ResyncCauses()),
      slow_watchers(AddCounter(registry, "arbiter_slow_watchers_total",
                               "Watchers cut off for falling behind.")),
      sessions(AddGauge(registry, "arbiter_sessions",
                        "Open sessions, WebSockets and HTTP calls that have a valid token.")),
      mirrored_worlds(AddGauge(registry, "arbiter_mirrored_worlds",
                               "Worlds that are kept in memory for filtered watchers.")),
      rate_limited(AddCounter(registry, "arbiter_rate_limited_total",
                              "Requests refused for their subject's rate or number of streams.")),
      banned_calls(AddCounter(registry, "arbiter_banned_calls_total",
                              "Calls refused and streams ended because their subject is banned.")),
      refused_origins(AddCounter(registry, "arbiter_refused_origins_total",
                                 "Web requests refused for their origin.")),
      move_delays(
          AddCounter(registry, "arbiter_move_delays_total",
                     "Times that a move between worlds could not be taken further for now.")),
      move_time(registry, "arbiter_move_duration_seconds",
                "From an entity's leaving a world to the end of its move."),
      queue_time(Durations::OfStage(registry, "gateway_queue")),
      round_trip_time(Durations::OfStage(registry, "round_trip")),
      delivery_time(Durations::OfStage(registry, "delivery")),
      registry_(registry) {
  // Alerts read these series, so they are created up front. The rest are created on first use.
  for (const absl::StatusCode code :
       {absl::StatusCode::kOk, absl::StatusCode::kUnavailable, absl::StatusCode::kDataLoss,
        absl::StatusCode::kResourceExhausted}) {
    Answers("Execute", code);
  }
}

void Metrics::CountRequests(std::string_view method, absl::StatusCode code, Micros time,
                            size_t count) {
  Answers(method, code).Increment(static_cast<double>(count));
  for (const Durations& durations = MethodNamed(method).durations; count > 0; --count)
    durations.Observe(time);
}

Metrics::Method& Metrics::MethodNamed(std::string_view name) {
  if (const auto known = methods_.find(name); known != methods_.end()) return known->second;
  const Durations durations(registry_, "arbiter_request_duration_seconds",
                            "From a request's arrival at the gateway to its answer.",
                            {{"method", std::string(name)}});
  return methods_.emplace(name, Method{durations}).first->second;
}

metrics::Counter& Metrics::Answers(std::string_view method, absl::StatusCode code) {
  metrics::Counter*& counter = MethodNamed(method).answers[code];
  if (counter == nullptr) {
    counter = &AddCounter(
        registry_, "arbiter_requests_total",
        "Requests answered, by method and gRPC code. Each command of a batch is an Execute.",
        {{"method", std::string(method)}, {"code", absl::StatusCodeToString(code)}});
  }
  return *counter;
}

}  // namespace arbiter::gateway
