// Real gateways, resolvers and recorders, each in a simulated process, and the store and the
// database that they share.

#ifndef ARBITER_TESTS_SIMULATION_DEPLOYMENT_H_
#define ARBITER_TESTS_SIMULATION_DEPLOYMENT_H_

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "services/gateway/calls/gateway.h"
#include "services/recorder/recorder.h"
#include "services/resolver/resolver.h"
#include "tests/simulation/faulty_database.h"
#include "tests/simulation/faulty_store.h"

namespace arbiter::test {

class Deployment final : private Clock {
 public:
  static constexpr size_t kGateways = 2;
  static constexpr size_t kResolvers = 3;
  static constexpr size_t kRecorders = 2;
  static constexpr uint32_t kPartitions = 4;

  struct Pod {
    explicit Pod(Deployment& deployment);

    SimulatedProcess process;
    FaultyStore store;
    SlowWorker worker;
    std::unique_ptr<history::Database> database;  // Null if there is no history.
  };

  struct RecorderPod : Pod {
    explicit RecorderPod(Deployment& deployment);
    recorder::Recorder recorder;
  };

  struct ResolverPod : Pod {
    ResolverPod(Deployment& deployment, std::string address);

    resolver::Resolver resolver;
  };

  class GatewayPod : public Pod, private gateway::Transport {
   public:
    explicit GatewayPod(Deployment& deployment);

    gateway::Gateway& gateway() { return gateway_; }
    void Disconnect(const std::string& address) override;

   private:
    void Listen(Listener listener) override { listener_ = std::move(listener); }
    void Send(const std::string& address, std::string_view encoded) override;

    Deployment& deployment_;
    Listener listener_;
    gateway::Gateway gateway_;
  };

  Deployment(Network& network, bool replicating, bool with_history = false);

  ReplicatedData& data() { return data_; }
  // Null if there is no history. There are then no recorders.
  FaultyDatabase* database() { return database_.get(); }
  // The latest in each place, which may be dead.
  GatewayPod& gateway(size_t index) { return *gateways_[index].back(); }
  ResolverPod& resolver(size_t index) { return *resolvers_[index].back(); }

  RecorderPod& recorder(size_t index) { return *recorders_[index].back(); }

  // Each is started again after `downtime`.
  void KillGateway(size_t index, Micros downtime);
  void KillResolver(size_t index, Micros downtime);
  void KillRecorder(size_t index, Micros downtime);
  void JumpClock(Micros by) { epoch_ += by; }

 private:
  // The store's.
  Micros Now() const override { return epoch_ + network_.timeline.Now(); }
  void StartGateway(size_t index);
  void StartResolver(size_t index);
  void StartRecorder(size_t index);

  Network& network_;
  const bool replicating_;
  Micros epoch_ = std::chrono::years(57);
  ReplicatedData data_{*this, kPartitions};
  std::unique_ptr<FaultyDatabase> database_;
  // The dead are kept, since messages that are on their way refer to them.
  std::array<std::vector<std::unique_ptr<GatewayPod>>, kGateways> gateways_;
  std::array<std::vector<std::unique_ptr<ResolverPod>>, kResolvers> resolvers_;
  std::array<std::vector<std::unique_ptr<RecorderPod>>, kRecorders> recorders_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_SIMULATION_DEPLOYMENT_H_
