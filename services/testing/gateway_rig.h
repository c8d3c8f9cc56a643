// A gateway's environment with a manual clock, and a transport that only collects what is sent.

#ifndef ARBITER_SERVICES_TESTING_GATEWAY_RIG_H_
#define ARBITER_SERVICES_TESTING_GATEWAY_RIG_H_

#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "services/gateway/core/environment.h"
#include "services/runtime/posix/prometheus_registry.h"
#include "services/testing/forwarding_store.h"
#include "services/testing/manual_executor.h"

namespace arbiter::test {

class GatewayRig : public ForwardingStore, public gateway::Transport {
 public:
  struct Sent {
    std::string address;
    internal::Job job;
  };

  GatewayRig() : ForwardingStore(nullptr) {}

  absl::Status status() const override { return store_status; }
  uint32_t partitions() const override { return 1; }
  Micros Now() const override { return executor.Now(); }
  void NoteGateway(Micros lifetime) override { serving_until = Now() + lifetime; }
  void Listen(Listener given) override { listener = std::move(given); }
  void Send(const std::string& address, std::string_view job) override {
    CHECK(sent.emplace_back(address).job.ParseFromString(job));
  }

  void Disconnect(const std::string& address) override { disconnected.push_back(address); }

  absl::Status store_status;
  Micros serving_until{};  // As reported to the store by NoteGateway.
  Listener listener;
  std::vector<Sent> sent;
  std::vector<std::string> disconnected;

  ManualExecutor executor;
  std::mt19937_64 random{1};  // NOLINT(bugprone-random-generator-seed): tests repeat exactly.
  PrometheusRegistry registry;
  gateway::Metrics metrics{registry};
  gateway::Environment env{executor, executor, executor,
                           executor, *this,    *this,
                           random,   metrics,  {.resolvers = {"r1", "r2"}}};
};

}  // namespace arbiter::test

#endif  // ARBITER_SERVICES_TESTING_GATEWAY_RIG_H_
