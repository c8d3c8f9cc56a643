// The player of one world of the Game, apart from any transport. It gives tips through a session,
// and holds its filtered watch, its verdicts and its replies against each other.

#ifndef ARBITER_TESTS_FAULTS_PLAYER_H_
#define ARBITER_TESTS_FAULTS_PLAYER_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arbiter/v1/service.pb.h"
#include "common/micros.h"

namespace arbiter::test {

class Player {
 public:
  explicit Player(std::string world) : world_(std::move(world)) {}

  const std::string& world() const { return world_; }
  size_t verdicts() const { return verdicts_; }

  void GiveTip(Micros now);
  // The calls of the last session will never be answered.
  void NoteNewSession();
  // What to send now: the watch if it is not open, and each tip that is neither answered, in flight
  // nor too old to send again.
  std::vector<v1::SessionRequest> TakeRequests(Micros now);
  void Take(const v1::SessionResponse& response);

  // A line for each broken promise. `mana` is the teller's, once everything has finished. After the
  // store has lost acknowledged commits, replies prove nothing.
  std::vector<std::string> Judge(double mana, bool trusts_replies) const;

 private:
  // A tip's key is its index, and its call's ID follows from that.
  struct Tip {
    Micros give_up_at;
    size_t snapshots;  // How many had come when it was given.
    bool in_flight = false;
    bool given_up = false;
    std::optional<bool> accepted;  // By its reply.
    std::optional<bool> verdict;   // Since the last snapshot.
  };

  void TakeUpdate();
  void TakeEvent(const v1::Event& event);
  void Require(bool holds, std::string_view otherwise);

  std::string world_;
  std::vector<Tip> tips_;
  bool watching_ = false;
  v1::WatchResponse pieces_;
  std::string cursor_;
  size_t snapshots_ = 0;
  size_t verdicts_ = 0;
  double mana_ = 0;
  std::vector<std::string> own_requests_;  // Those of the commit that is being read.
  std::vector<std::string> violations_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_FAULTS_PLAYER_H_
