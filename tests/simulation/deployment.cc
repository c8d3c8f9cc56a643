#include "tests/simulation/deployment.h"

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace arbiter::test {
namespace {

// Nothing reads them, and making them would be much of a run's time.
metrics::Registry& SharedRegistry() {
  static absl::NoDestructor<metrics::Registry> registry;
  return *registry;
}

template <typename Metrics>
Metrics& Shared() {
  static absl::NoDestructor<Metrics> metrics(SharedRegistry());
  return *metrics;
}

}  // namespace

Deployment::Pod::Pod(Deployment& deployment)
    : process(deployment.network_.timeline),
      store(deployment.data_, process, deployment.network_, deployment.replicating_),
      worker(deployment.network_, process) {
  if (deployment.database_ != nullptr)
    database = std::make_unique<history::Database>(*deployment.database_, worker, process, process,
                                                   SharedRegistry());
}

Deployment::RecorderPod::RecorderPod(Deployment& deployment)
    : Pod(deployment),
      recorder({process,
                store,
                *database,
                Shared<recorder::Metrics>(),
                {.retention = std::chrono::years(1),
                 .dormant_after = deployment.network_.UpTo(std::chrono::seconds(2))}}) {}

Deployment::ResolverPod::ResolverPod(Deployment& deployment, std::string address)
    : Pod(deployment),
      resolver({process,
                process,
                process,
                process,
                store,
                deployment.network_.random,
                Shared<resolver::Metrics>(),
                {.address = std::move(address)},
                database.get()}) {}

// A resolver's address is its index.
Deployment::GatewayPod::GatewayPod(Deployment& deployment)
    : Pod(deployment),
      deployment_(deployment),
      gateway_({process,
                process,
                process,
                process,
                store,
                *this,
                deployment.network_.random,
                Shared<gateway::Metrics>(),
                {.resolvers = {"0", "1", "2"}},
                database.get()}) {}

void Deployment::GatewayPod::Send(const std::string& address, std::string_view encoded) {
  internal::Job job;
  CHECK(job.ParseFromString(encoded));
  Network& network = deployment_.network_;
  ResolverPod& pod = deployment_.resolver(std::stoul(address));
  if (!pod.process.alive()) Disconnect(address);
  network.Send(pod.process, [this, &network, &pod, address, job] {
    const auto send = [this, &network, address](const internal::JobResult& result) {
      network.Send(process, [this, address, result] { listener_.on_result(address, result); });
    };
    pod.resolver.Submit(job, send, send);
  });
}

void Deployment::GatewayPod::Disconnect(const std::string& address) {
  process.After(deployment_.network_.Delay(), [this, address] {
    listener_.on_broken(address, absl::UnavailableError("the connection broke"));
  });
}

Deployment::Deployment(Network& network, bool replicating, bool with_history)
    : network_(network), replicating_(replicating) {
  if (with_history) database_ = std::make_unique<FaultyDatabase>(network);
  for (size_t i = 0; with_history && i < kRecorders; ++i) StartRecorder(i);
  for (size_t i = 0; i < kResolvers; ++i) StartResolver(i);
  for (size_t i = 0; i < kGateways; ++i) StartGateway(i);
}

void Deployment::StartGateway(size_t index) {
  gateways_[index].push_back(std::make_unique<GatewayPod>(*this));
}

void Deployment::StartResolver(size_t index) {
  resolvers_[index].push_back(std::make_unique<ResolverPod>(*this, absl::StrCat(index)));
}

void Deployment::StartRecorder(size_t index) {
  recorders_[index].push_back(std::make_unique<RecorderPod>(*this));
}

void Deployment::KillRecorder(size_t index, Micros downtime) {
  if (!recorder(index).process.alive()) return;
  recorder(index).process.Kill();
  network_.timeline.After(downtime, [this, index] { StartRecorder(index); });
}

void Deployment::KillGateway(size_t index, Micros downtime) {
  if (!gateway(index).process.alive()) return;
  gateway(index).process.Kill();
  network_.timeline.After(downtime, [this, index] { StartGateway(index); });
}

void Deployment::KillResolver(size_t index, Micros downtime) {
  if (!resolver(index).process.alive()) return;
  resolver(index).process.Kill();
  // When its machine goes with it, nobody is told.
  if (network_.Chance(0.5)) {
    for (size_t i = 0; i < kGateways; ++i) gateway(i).Disconnect(absl::StrCat(index));
  }
  network_.timeline.After(downtime, [this, index] { StartResolver(index); });
}

}  // namespace arbiter::test
