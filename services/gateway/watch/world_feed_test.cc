// The model: a world's state is the list of the numbers that its commits carry. However messages
// are lost, repeated or delayed, and whatever is trimmed or rolled back, a watcher must end with
// that list.

#include "services/gateway/watch/world_feed.h"

#include <deque>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/host/compression.h"
#include "engine/host/feed_record.h"
#include "engine/host/records.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/gateway/watch/feeds.h"
#include "services/testing/gateway_rig.h"
#include "services/testing/jobs.h"

namespace arbiter::gateway {
namespace {

using std::chrono::milliseconds;
using testing::ElementsAre;

struct Reader {
  std::shared_ptr<Watch> watch;
  std::vector<std::string> state;
  std::vector<v1::Snapshot::Cause> snapshots;
  std::optional<store::Version> cursor;
};

class Rig : public test::GatewayRig {
 public:
  explicit Rig(uint32_t seed) : dice_(seed) { Commit(false); }

  uint32_t Below(uint32_t limit) { return static_cast<uint32_t>(dice_() % limit); }

  void Commit(bool publish) {
    internal::FeedRecord record;
    record.set_format(engine::kStoredFormat);
    engine::ToRecord(Head(), *record.mutable_previous());
    engine::ToRecord(store::Version{Head().sequence + 1, ++last_token_}, *record.mutable_version());
    record.set_time_us(static_cast<int64_t>(last_token_));
    const std::string events = Encode<internal::FeedRecord>(
        [&](const auto& out) { out.add_events().set_entity(absl::StrCat(last_token_)); });
    CHECK(record.MergeFromString(
        Encode<internal::FeedRecord>([&](const auto& out) { engine::PackEvents(events, out); })));
    history_.push_back(record);
    for (uint32_t copies = publish ? 1 + Below(2) : 0; copies > 0; --copies) {
      Later([this, record] {
        if (subscriber_.on_record) subscriber_.on_record(record.SerializeAsString());
      });
    }
  }
  void Trim() { trimmed_ = history_.size(); }
  void RollBack() {
    if (history_.size() > 1) history_.pop_back();
    trimmed_ = std::min(trimmed_, history_.size());
  }

  std::vector<std::string> State() const {
    std::vector<std::string> state;
    state.reserve(history_.size());
    for (const internal::FeedRecord& record : history_)
      state.push_back(absl::StrCat(record.time_us()));
    return state;
  }

  void Connect(Reader& viewer) {
    viewer.watch = std::make_shared<Watch>(
        Watch{.deliver = [&viewer, pieces = v1::WatchResponse()](const Update& update) mutable {
          pieces.MergeFrom(update.Decode());
          if (pieces.cursor().empty()) return;
          const v1::WatchResponse message = std::exchange(pieces, {});
          if (message.has_snapshot()) {
            viewer.snapshots.push_back(message.snapshot().cause());
            viewer.state.clear();
          }
          for (const v1::Entity& entity : message.snapshot().entities())
            viewer.state.push_back(entity.id());
          for (const v1::Event& event : message.events()) viewer.state.push_back(event.entity());
          viewer.cursor = store::Version::Parse(message.cursor());
        }});
    feeds_.Add("w", viewer.watch, viewer.cursor);
  }

  void Quiesce() { executor.Run(3 * env.options.watch_check); }

 private:
  store::Version Head() const {
    return history_.empty() ? store::Version{} : engine::FromRecord(history_.back().version());
  }
  void Later(Task task) { executor.After(milliseconds(Below(30)), std::move(task)); }

  void Subscribe(const std::string&, store::Subscriber subscriber) override {
    subscriber_ = std::move(subscriber);
  }
  void Unsubscribe(const std::string&) override { subscriber_ = {}; }

  void ReadFeed(const std::string&, uint64_t sequence, Result<store::FeedPage> done) override {
    store::FeedPage page{Head()};
    for (size_t i = std::max<size_t>(sequence, trimmed_);
         i < history_.size() && page.records.size() < 3; ++i) {
      page.records.push_back(history_[i].SerializeAsString());
    }
    Later([page, done = std::move(done)]() mutable { std::move(done)(page); });
  }

  void Send(const std::string& address, std::string_view encoded) override {
    internal::Job job;
    ASSERT_TRUE(job.ParseFromString(encoded));
    internal::JobResult result;
    result.set_id(job.id());
    internal::OperationResult one;
    engine::ToRecord(Head(), *one.mutable_snapshot()->mutable_version());
    // Each entity has a page of its own.
    for (const std::string& number : State()) {
      engine::PageWriter page(*one.mutable_snapshot()->mutable_entity_pages());
      Writer<v1::Snapshot>(page.Next()).add_entities().set_id(number);
    }
    for (size_t left = CountFrames(job.operations()); left > 0; --left)
      test::AddFramed(one, *result.mutable_results());
    Later([this, address, result] { listener.on_result(address, result); });
  }

  std::mt19937 dice_;
  std::vector<internal::FeedRecord> history_;
  size_t trimmed_ = 0;
  uint64_t last_token_ = 0;
  store::Subscriber subscriber_;
  Router router_{env};
  Feeds feeds_{env, router_};
};

void Play(uint32_t seed, bool with_loss) {
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  Rig rig(seed);
  std::deque<Reader> viewers;
  rig.Connect(viewers.emplace_back());
  for (int step = 0; step < 100; ++step) {
    const uint32_t roll = rig.Below(20);
    if (roll == 0) rig.Connect(viewers.emplace_back());
    if (roll == 1) rig.Connect(viewers[rig.Below(viewers.size())]);
    if (roll == 2 && with_loss) rig.Trim();
    if (roll == 3 && with_loss) rig.RollBack();
    if (roll > 3) rig.Commit(rig.Below(4) != 0);
    rig.executor.Run(milliseconds(rig.Below(20)));
  }
  rig.Quiesce();
  for (const Reader& viewer : viewers) {
    ASSERT_EQ(viewer.state, rig.State());
    if (!with_loss) ASSERT_THAT(viewer.snapshots, ElementsAre(v1::Snapshot::CAUSE_START));
  }
}

TEST(WorldFeed, LostRepeatedAndReorderedMessagesCostNoSnapshot) {
  for (uint32_t seed = 0; seed < 150 && !HasFailure(); ++seed) Play(seed, false);
}

TEST(WorldFeed, WatchersSurviveTrimsAndRollbacks) {
  for (uint32_t seed = 0; seed < 150 && !HasFailure(); ++seed) Play(seed, true);
}

TEST(WorldFeed, ASnapshotSaysWhyItCame) {
  Rig rig(0);
  Reader viewer;
  rig.Connect(viewer);
  rig.Quiesce();
  rig.Commit(false);
  rig.Trim();
  rig.Quiesce();
  // The same sequence number, with another token.
  rig.RollBack();
  rig.Commit(true);
  rig.Quiesce();
  EXPECT_THAT(viewer.snapshots,
              ElementsAre(v1::Snapshot::CAUSE_START, v1::Snapshot::CAUSE_CURSOR_TOO_OLD,
                          v1::Snapshot::CAUSE_ROLLED_BACK));
  for (const char* cause : {"cursor_too_old", "rolled_back"})
    EXPECT_EQ(AddCounter(rig.registry, "arbiter_resyncs_total", "", {{"cause", cause}}).Value(), 1);
}

}  // namespace
}  // namespace arbiter::gateway
