#include "tests/simulation/callers.h"

#include <chrono>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace arbiter::test {
namespace {

constexpr Micros kRetryLimit = std::chrono::seconds(20);
constexpr Micros kLongestPatience = std::chrono::seconds(3);
constexpr Micros kReconnectInterval = std::chrono::milliseconds(500);

}  // namespace

void Callers::Execute(v1::ExecuteRequest request) {
  ++unanswered_;
  Attempt(std::make_shared<Move>(std::move(request), network_.timeline.Now() + kRetryLimit));
}

void Callers::Attempt(const std::shared_ptr<Move>& move) {
  if (network_.timeline.Now() >= move->give_up_at) {
    ++abandoned_;
    End(*move);
    return;
  }
  ++move->attempts;
  RetryAfter(network_.UpTo(kLongestPatience), move);
  Deployment::GatewayPod& pod = deployment_.gateway(network_.Index(Deployment::kGateways));
  network_.Send(pod.process, [this, &pod, move] {
    pod.gateway().Call<v1::ExecuteRequest, v1::ExecuteResponse>(
        caller_, move->request, [this, move](const absl::StatusOr<v1::ExecuteResponse>& reply) {
          network_.Send(network_.timeline, [this, move, reply] { OnReply(move, reply); });
        });
  });
}

void Callers::RetryAfter(Micros delay, const std::shared_ptr<Move>& move) {
  network_.timeline.After(delay, [this, move, attempts = move->attempts] {
    if (!move->ended && move->attempts == attempts) Attempt(move);
  });
}

void Callers::OnReply(const std::shared_ptr<Move>& move,
                      const absl::StatusOr<v1::ExecuteResponse>& reply) {
  if (reply.ok()) audit_.NoteAnswer(move->request, reply->outcome());
  if (!reply.ok() && audit_.NoteError(move->request, reply.status())) {
    RetryAfter(network_.UpTo(std::chrono::milliseconds(500)), move);
  } else {
    End(*move);
  }
}

void Callers::End(Move& move) {
  if (!std::exchange(move.ended, true)) --unanswered_;
}

void Callers::Watch(const std::string& world) {
  Watcher& watcher = watchers_.emplace_back(Observer(world));
  Reconnect(watcher);
  network_.timeline.Every(kReconnectInterval, [this, &watcher] {
    if (network_.timeline.Now() >= watcher.away_until &&
        (watcher.stream == nullptr || !watcher.gateway->alive()))
      Reconnect(watcher);
  });
}

// A stream keeps its order and loses nothing, until it breaks.
void Callers::Reconnect(Watcher& watcher) {
  Deployment::GatewayPod& pod = deployment_.gateway(network_.Index(Deployment::kGateways));
  watcher.gateway = &pod.process;
  watcher.stream = std::make_shared<gateway::Watch>(gateway::Watch{
      .deliver =
          [&watcher](const gateway::Update& update) { watcher.observer.Take(update.Decode()); },
      .end = [&watcher](const absl::Status&) { watcher.stream = nullptr; }});
  pod.process.Post([this, &pod, &watcher, weak = std::weak_ptr(watcher.stream)] {
    const std::shared_ptr<gateway::Watch> stream = weak.lock();
    if (stream != nullptr &&
        !pod.gateway().StartWatch(caller_, watcher.observer.Resume(), stream).ok())
      watcher.stream = nullptr;
  });
}

void Callers::InterruptWatcher(Micros pause) {
  Watcher& watcher = watchers_[network_.Index(watchers_.size())];
  watcher.stream = nullptr;
  watcher.away_until = network_.timeline.Now() + pause;
}

void Callers::AddPlayer(const std::string& world) {
  players_.emplace_back(world);
  SendForPlayer();
  network_.timeline.Every(kReconnectInterval, [this] { SendForPlayer(); });
}

void Callers::GiveTip() {
  players_.front().GiveTip(network_.timeline.Now());
  SendForPlayer();
}

void Callers::SendForPlayer() {
  Player& player = players_.front();
  if (session_ == nullptr || session_->broken()) {
    session_ = std::make_unique<SessionLink>(
        deployment_.gateway(network_.Index(Deployment::kGateways)), auth::Role::kPlayer,
        [&player](const v1::SessionResponse& response) { player.Take(response); });
    player.NoteNewSession();
  }
  for (v1::SessionRequest& request : player.TakeRequests(network_.timeline.Now()))
    session_->Write(std::move(request));
}

std::vector<const Observer*> Callers::observers() const {
  std::vector<const Observer*> observers;
  observers.reserve(watchers_.size());
  for (const Watcher& watcher : watchers_) observers.push_back(&watcher.observer);
  return observers;
}

}  // namespace arbiter::test
