// A real Session on a simulated gateway. Like a stream, it keeps its order and loses nothing until
// it breaks.

#ifndef ARBITER_TESTS_SIMULATION_SESSION_LINK_H_
#define ARBITER_TESTS_SIMULATION_SESSION_LINK_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "services/gateway/session/messages.h"
#include "services/gateway/session/session.h"
#include "tests/simulation/deployment.h"

namespace arbiter::test {

class SessionLink final : private gateway::Session::Link {
 public:
  using OnResponse = std::function<void(const v1::SessionResponse&)>;

  // `role` is a player's, whose subject is the Game's player, or an admin's.
  SessionLink(Deployment::GatewayPod& pod, auth::Role role, OnResponse on_response);

  bool broken() const { return ended_ || !pod_.process.alive(); }
  void Write(v1::SessionRequest request);

 private:
  void Send(v1::SessionResponse response) override { on_response_(response); }
  void Send(uint32_t id, const gateway::Update& update) override;
  void SendExecuted(uint32_t id, std::string_view execute) override {
    Send(gateway::ExecutedResponse(id, execute));
  }
  size_t unsent() const override { return 0; }
  void End(const absl::Status&, bool) override { ended_ = true; }

  Deployment::GatewayPod& pod_;
  const OnResponse on_response_;
  bool ended_ = false;
  const std::shared_ptr<gateway::Session> session_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_SIMULATION_SESSION_LINK_H_
