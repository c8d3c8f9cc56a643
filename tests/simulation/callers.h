// Game servers and a player, which send requests and watch worlds as the manual tells them to.

#ifndef ARBITER_TESTS_SIMULATION_CALLERS_H_
#define ARBITER_TESTS_SIMULATION_CALLERS_H_

#include <chrono>
#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "tests/faults/audit.h"
#include "tests/simulation/deployment.h"
#include "tests/simulation/session_link.h"

namespace arbiter::test {

class Callers {
 public:
  Callers(Network& network, Deployment& deployment, Audit& audit)
      : network_(network), deployment_(deployment), audit_(audit) {}

  // Sends it, through any gateway, until it is answered or too old to send again.
  void Execute(v1::ExecuteRequest request);
  size_t unanswered() const { return unanswered_; }
  size_t abandoned() const { return abandoned_; }

  void Watch(const std::string& world);
  // Breaks one watcher's stream, which it opens again after `pause`.
  void InterruptWatcher(Micros pause);
  std::vector<const Observer*> observers() const;

  // Call this once, and before the next two.
  void AddPlayer(const std::string& world);
  void GiveTip();
  void BreakSession() { session_ = nullptr; }
  const std::deque<Player>& players() const { return players_; }

  // One attempt, which takes time and meets no fault on its way to the gateway.
  template <typename Response, typename Request>
  absl::StatusOr<Response> Call(const Request& request) {
    const auto answer = std::make_shared<std::optional<absl::StatusOr<Response>>>();
    deployment_.gateway(0).gateway().Call<Request, Response>(
        caller_, request, [answer](absl::StatusOr<Response> reply) { *answer = std::move(reply); });
    for (int step = 0; step < 10'000 && !*answer; ++step)
      network_.timeline.Run(std::chrono::milliseconds(2));
    return answer->value_or(absl::DeadlineExceededError("the gateway never answered"));
  }

 private:
  struct Move {
    v1::ExecuteRequest request;
    Micros give_up_at;
    int attempts = 0;
    bool ended = false;
  };

  struct Watcher {
    Observer observer;
    std::shared_ptr<gateway::Watch> stream;
    const SimulatedProcess* gateway = nullptr;
    Micros away_until{};
  };

  void Attempt(const std::shared_ptr<Move>& move);
  void RetryAfter(Micros delay, const std::shared_ptr<Move>& move);
  void OnReply(const std::shared_ptr<Move>& move, const absl::StatusOr<v1::ExecuteResponse>& reply);
  void End(Move& move);
  void Reconnect(Watcher& watcher);
  void SendForPlayer();

  Network& network_;
  Deployment& deployment_;
  Audit& audit_;
  const auth::Caller caller_{auth::Role::kAdmin, "simulation"};
  size_t unanswered_ = 0;
  size_t abandoned_ = 0;
  std::deque<Watcher> watchers_;
  std::deque<Player> players_;
  std::unique_ptr<SessionLink> session_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_SIMULATION_CALLERS_H_
