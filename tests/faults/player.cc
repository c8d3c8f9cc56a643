#include "tests/faults/player.h"

#include <chrono>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "clients/cpp/commands.h"
#include "tests/faults/game.h"

namespace arbiter::test {
namespace {

constexpr uint32_t kWatchId = 1;
constexpr uint32_t kFirstTipId = 2;
constexpr Micros kTimeToRetry = std::chrono::seconds(20);
constexpr std::string_view kClient = "phone";

}  // namespace

void Player::GiveTip(Micros now) {
  if (snapshots_ > 0) tips_.push_back({now + kTimeToRetry, snapshots_});
}

void Player::NoteNewSession() {
  watching_ = false;
  for (Tip& tip : tips_) tip.in_flight = false;
}

std::vector<v1::SessionRequest> Player::TakeRequests(Micros now) {
  std::vector<v1::SessionRequest> requests;
  if (!std::exchange(watching_, true)) {
    pieces_.Clear();
    requests.emplace_back().set_id(kWatchId);
    v1::WatchRequest& watch = *requests.back().mutable_watch();
    watch.add_worlds(world_);
    watch.set_client(kClient);
    watch.mutable_interest()->add_entities("vault");
    if (!cursor_.empty()) (*watch.mutable_cursors())[world_] = cursor_;
  }
  for (uint32_t index = 0; index < tips_.size(); ++index) {
    Tip& tip = tips_[index];
    tip.given_up = !tip.accepted && now >= tip.give_up_at;
    if (tip.accepted || tip.given_up || std::exchange(tip.in_flight, true)) continue;
    requests.emplace_back().set_id(kFirstTipId + index);
    v1::ExecuteRequest& request = *requests.back().mutable_execute();
    request.set_world(world_);
    request.set_key(absl::StrCat(index));
    request.set_client(kClient);
    *request.mutable_command() = client::Activate("teller", "Tip");
  }
  return requests;
}

void Player::Take(const v1::SessionResponse& response) {
  using enum absl::StatusCode;
  const auto code = static_cast<absl::StatusCode>(response.error().code());
  Require(code == kOk || code == kUnavailable || code == kResourceExhausted,
          "got " + response.error().message());
  if (response.id() >= kFirstTipId) {
    Tip& tip = tips_.at(response.id() - kFirstTipId);
    tip.in_flight = false;
    if (response.has_execute()) tip.accepted = response.execute().outcome().accepted();
  } else if (response.has_watch()) {
    pieces_.MergeFrom(response.watch());
    if (!pieces_.cursor().empty()) TakeUpdate();
  } else {
    watching_ = false;
  }
}

void Player::TakeUpdate() {
  if (pieces_.has_snapshot()) {
    ++snapshots_;
    for (Tip& tip : tips_) tip.verdict.reset();
    const auto& entities = pieces_.snapshot().entities();
    Require(entities.size() == 1 && entities[0].id() == "teller",
            "was shown others than its teller");
    if (!entities.empty()) mana_ = entities[0].attributes().at("Mana").current();
  }
  own_requests_.clear();
  for (const v1::Event& event : pieces_.events()) TakeEvent(event);
  cursor_ = pieces_.cursor();
  pieces_.Clear();
}

void Player::TakeEvent(const v1::Event& event) {
  Require(event.entity().empty() || event.entity() == "teller", "was told of " + event.entity());
  const bool is_own = absl::c_linear_search(own_requests_, event.request_id());
  if (const v1::Verdict& verdict = event.verdict();
      event.has_verdict() && verdict.kind() != v1::Verdict::KIND_CAUGHT_UP) {
    ++verdicts_;
    own_requests_.push_back(event.request_id());
    Require(!std::exchange(tips_.at(std::stoul(verdict.key())).verdict,
                           verdict.kind() == v1::Verdict::KIND_ACCEPTED),
            "got a second verdict on " + verdict.key());
  } else if (event.has_verdict() || event.has_completion()) {
    Require(is_own, "was told the end of a request that had no verdict");
  } else if (event.attribute_changed().attribute() == "Mana") {
    Require(is_own && event.attribute_changed().previous() == mana_,
            "missed a tip, or saw one again");
    mana_ = event.attribute_changed().current();
  }
}

std::vector<std::string> Player::Judge(double mana, bool trusts_replies) const {
  Player judged = *this;
  judged.Require(mana_ == mana, "has not ended up with its state");
  double least = 0;
  double most = 0;
  for (const Tip& tip : tips_) {
    judged.Require(tip.accepted || tip.given_up, "has a tip with no answer");
    const bool is_known = trusts_replies && tip.accepted;
    least += is_known && *tip.accepted ? 1 : 0;
    most += !is_known || *tip.accepted ? 1 : 0;
    if (is_known && (tip.verdict || tip.snapshots == snapshots_))
      judged.Require(tip.verdict == tip.accepted, "lacks the verdict that matches a reply");
  }
  const double spent = Game::kMana - mana;
  judged.Require(least <= spent && spent <= most,
                 absl::StrCat("paid for ", spent, " tips, and not ", least, " to ", most));
  return judged.violations_;
}

void Player::Require(bool holds, std::string_view otherwise) {
  if (!holds)
    violations_.push_back(absl::StrCat("the player of ", world_, " at ", cursor_, " ", otherwise));
}

}  // namespace arbiter::test
