#include "services/store/redis/redis_store.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "services/runtime/then.h"
#include "services/store/redis/commit_batcher.h"
#include "services/store/redis/redis_session.h"
#include "services/store/redis/scripts.h"
#include "services/store/redis/staging.h"
#include "services/store/redis/stored_version.h"
#include "services/store/redis/version_reader.h"
#include "services/store/redis/world_loader.h"

namespace arbiter::store {
namespace {

constexpr std::string_view kFeedPage = "64";
constexpr std::string_view kDuePage = "4096";
// Past this share of its memory, Redis is short of room.
constexpr double kScarceShare = 0.8;

// Adapts `done` into a callback for a Redis reply, using `convert` to turn the reply into a `T`.
template <typename T, typename Convert>
RedisSession::Done Converted(Store::Result<T> done, const Convert& convert) {
  return [done = std::move(done),
          convert = std::decay_t<Convert>(convert)](absl::StatusOr<Reply> reply) mutable {
    std::move(done)(reply.ok() ? absl::StatusOr<T>(convert(*reply)) : reply.status());
  };
}

std::optional<std::string> ToText(Reply& reply) {
  return reply.kind == Reply::Kind::kNil ? std::nullopt : std::optional(std::move(reply.text));
}

std::vector<std::string> ToTexts(Reply& list) {
  std::vector<std::string> texts;
  texts.reserve(list.items.size());
  for (Reply& item : list.items) texts.push_back(std::move(item.text));
  return texts;
}

// The score of a member of a sorted set, which comes with it as a pair.
Micros TimeOf(const Reply& pair) {
  double time = 0;
  return absl::SimpleAtod(pair.items.at(1).text, &time) ? Micros(static_cast<int64_t>(time))
                                                        : Micros(0);
}

std::vector<Publication> ToPublications(Reply& reply) {
  const std::vector<std::string> names = ToTexts(reply.items.at(1));
  absl::flat_hash_map<std::string_view, std::string_view> ids;
  for (size_t i = 0; i + 1 < names.size(); i += 2) ids[names[i]] = names[i + 1];
  std::vector<Publication> publications;
  for (const Reply& pair : reply.items.at(0).items) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(pair.items.at(0).text, absl::MaxSplits(' ', 1));
    const auto named = ids.find(parts.second);
    publications.push_back({parts.first, parts.second,
                            named != ids.end() && named->second == parts.first, TimeOf(pair)});
  }
  return publications;
}

std::vector<BanRecord> ToBanRecords(Reply& reply) {
  std::vector<BanRecord> records;
  records.reserve(reply.items.size());
  for (Reply& pair : reply.items)
    records.push_back({std::move(pair.items.at(0).text), TimeOf(pair)});
  return records;
}

std::string Milliseconds(Micros time) {
  return absl::StrCat(std::chrono::ceil<std::chrono::milliseconds>(time).count());
}

bool IsPositive(const Reply& reply) { return reply.integer > 0; }

// The outages are pairs of times, all separated by spaces. A record that is damaged counts as none.
Availability ToAvailability(const Reply& reply) {
  Availability availability;
  int64_t until = 0;
  if (!absl::SimpleAtoi(reply.items.at(0).text, &until)) return {};
  availability.until = Micros(until);
  const std::vector<std::string_view> times = absl::StrSplit(reply.items.at(1).text, ' ');
  for (size_t i = 0; i + 1 < times.size(); i += 2) {
    int64_t from = 0;
    int64_t to = 0;
    if (!absl::SimpleAtoi(times[i], &from) || !absl::SimpleAtoi(times[i + 1], &to)) return {};
    availability.outages.push_back({Micros(from), Micros(to)});
  }
  return availability;
}

OutboxPosition ToPosition(std::string_view text) {
  const std::pair<std::string_view, std::string_view> parts = absl::StrSplit(text, '-');
  OutboxPosition position;
  std::ignore = absl::SimpleAtoi(parts.first, &position.milliseconds) &&
                absl::SimpleAtoi(parts.second, &position.sequence);
  return position;
}

OutboxPage ToOutboxPage(Reply& reply) {
  OutboxPage page{std::move(reply.items.at(1).text), ToPosition(reply.items.at(2).text)};
  for (size_t i = 3; i + 1 < reply.items.size(); i += 2)
    page.records.emplace_back(ToPosition(reply.items[i].text), std::move(reply.items[i + 1].text));
  return page;
}

OutboxSize ToOutboxSize(const Reply& reply) {
  const auto count = [&](size_t index) {
    uint64_t bytes = 0;
    return absl::SimpleAtoi(reply.items.at(index).text, &bytes) ? bytes : 0;
  };
  return {count(0), count(1)};
}

RedisSession::Done OnlyStatus(Callback<absl::Status> done) {
  return [done = std::move(done)](const absl::StatusOr<Reply>& reply) mutable {
    std::move(done)(reply.status());
  };
}

class RedisStore final : public Store {
 public:
  RedisStore(RedisDialer dialer, metrics::Registry& registry,
             std::function<void(absl::Status)> on_unfit)
      : durability_(dialer.options().durability),
        redis_(std::move(dialer), registry, std::move(on_unfit)),
        keys_(redis_.keys()) {}

  absl::Status status() const override { return redis_.status(); }
  uint32_t partitions() const override { return keys_.partitions; }
  Micros Now() const override { return redis_.Now(); }

  StoreRoom Room(const std::string& world) const override {
    const auto batcher = batchers_.find(keys_.Partition(world));
    return {.scarce = redis_.memory_used() > kScarceShare,
            .full = batcher == batchers_.end() ? absl::OkStatus() : batcher->second.full()};
  }

  void LoadWorld(const std::string& world, Result<WorldImage> done) override {
    LoadInPages(redis_, world, std::move(done));
  }

  void ReadVersion(const std::string& world, Result<Version> done) override {
    redis_.Send(
        "read_version", {"HGET", keys_.World(world), "version"},
        Then<Reply>(std::move(done), [this, world](const Reply& reply, Result<Version> answer) {
          reply.kind == Reply::Kind::kNil ? ReadMissingVersion(redis_, world, std::move(answer))
                                          : std::move(answer)(ToVersion(reply));
        }));
  }

  void SecureVersion(const std::string& world, const Version& version, Result<bool> done) override {
    if (durability_ == Durability::kPrimary || version.sequence == 0) {
      ReadVersion(world, Then<Version>(std::move(done),
                                       [version](const Version& stored, Result<bool> answer) {
                                         std::move(answer)(stored == version);
                                       }));
    } else {
      redis_.Write("secure", secure_, MarkOf(world), {keys_.World(world)}, {StoredForm(version)},
                   Converted(std::move(done), IsPositive));
    }
  }

  void CommitWorld(Commit commit, Result<bool> done) override {
    const uint32_t partition = keys_.Partition(commit.world);
    CommitBatcher& batcher = batchers_.try_emplace(partition, redis_, partition).first->second;
    if (!NeedsStaging(commit)) {
      batcher.Add(std::move(commit), std::move(done));
      return;
    }
    StageEntities(redis_, std::move(commit),
                  Then<Staged>(std::move(done), [&batcher](Staged staged, Result<bool> answer) {
                    batcher.Add(std::move(staged.rest), std::move(answer), staged.entities);
                  }));
  }

  void ReadFeed(const std::string& world, uint64_t sequence, Result<FeedPage> done) override {
    // A dormant home still exists.
    done = Then<FeedPage>(std::move(done), [this, world](FeedPage page, Result<FeedPage> answer) {
      if (page.head != Version{}) {
        std::move(answer)(std::move(page));
        return;
      }
      ReadMissingVersion(
          redis_, world,
          Then<Version>(std::move(answer), [](const Version& head, Result<FeedPage> reply) {
            std::move(reply)(FeedPage{head, head != Version{}});
          }));
    });
    redis_.Read(
        "read_feed", MarkOf(world),
        {{"HMGET", keys_.World(world), "version", "header"},
         {"XRANGE", keys_.Feed(world), absl::StrCat(sequence, "-1"), "+", "COUNT", kFeedPage}},
        Converted(std::move(done), [](Reply& reply) -> absl::StatusOr<FeedPage> {
          ABSL_ASSIGN_OR_RETURN(const Version head, ToVersion(reply.items.at(0).items.at(0)));
          return FeedPage{head, reply.items[0].items.at(1).kind != Reply::Kind::kNil,
                          ToRecords(reply.items.at(1))};
        }));
  }

  void ReadReplayLog(const std::string& world, uint64_t sequence,
                     Result<std::vector<std::string>> done) override {
    redis_.Send(
        "read_feed",
        {"XRANGE", keys_.ReplayLog(world), absl::StrCat(sequence, "-1"), "+", "COUNT", kFeedPage},
        Converted(std::move(done), ToRecords));
  }

  void ListWorlds(const std::string& after, size_t limit,
                  Result<std::vector<std::string>> done) override {
    struct Listing {
      uint32_t replies_due;
      Result<std::vector<std::string>> done;
      absl::Status status;
      std::vector<std::string> worlds;
    };
    const uint32_t count = std::max(keys_.partitions, 1U);
    auto listing = std::make_shared<Listing>(Listing{count, std::move(done)});
    const auto merge = [listing, limit](absl::StatusOr<Reply> reply) {
      listing->status.Update(reply.status());
      std::vector<std::string>& worlds = listing->worlds;
      if (reply.ok()) std::ranges::move(ToTexts(reply->items.at(0)), std::back_inserter(worlds));
      if (--listing->replies_due > 0) return;
      std::ranges::sort(worlds);
      worlds.resize(std::min(limit, worlds.size()));
      std::move(listing->done)(listing->status.ok()
                                   ? absl::StatusOr<std::vector<std::string>>(std::move(worlds))
                                   : listing->status);
    };
    for (uint32_t partition = 0; partition < count; ++partition) {
      redis_.Read("list_worlds", keys_.Mark(partition),
                  {{"ZRANGE", keys_.Worlds(partition), absl::StrCat("(", after), "+", "BYLEX",
                    "LIMIT", "0", absl::StrCat(limit)}},
                  merge);
    }
  }

  void ListDue(uint32_t partition, Micros until, Result<std::vector<DueWorld>> done) override {
    redis_.Send("sweep",
                {"ZRANGE", keys_.Due(partition), "-inf", absl::StrCat(until.count()), "BYSCORE",
                 "LIMIT", "0", kDuePage, "WITHSCORES"},
                Converted(std::move(done), [](Reply& reply) {
                  std::vector<DueWorld> worlds;
                  worlds.reserve(reply.items.size());
                  for (Reply& pair : reply.items)
                    worlds.push_back({std::move(pair.items.at(0).text), TimeOf(pair)});
                  return worlds;
                }));
  }

  void ListMoving(uint32_t partition, Result<std::vector<std::string>> done) override {
    redis_.Send("sweep", {"SMEMBERS", keys_.Moving(partition)},
                Converted(std::move(done), ToTexts));
  }

  void Postpone(const std::string& world, Micros until) override {
    redis_.Send(
        "sweep",
        {"ZADD", keys_.Due(keys_.Partition(world)), "XX", "GT", absl::StrCat(until.count()), world},
        IgnoreReply);
  }

  void ReadOutboxSize(uint32_t partition, Result<OutboxSize> done) override {
    redis_.Send("outbox", {"HMGET", keys_.Mark(partition), "outbox_in", "outbox_out"},
                Converted(std::move(done), ToOutboxSize));
  }

  void AppendToOutbox(uint32_t partition, const std::string& record,
                      Callback<absl::Status> done) override {
    redis_.Write("outbox", append_, keys_.Mark(partition), {keys_.Outbox(partition)}, {record},
                 OnlyStatus(std::move(done)));
  }

  void DrainOutbox(uint32_t partition, OutboxPosition copied, size_t bytes,
                   Result<OutboxPage> done) override {
    redis_.Write("outbox", drain_, keys_.Mark(partition), {keys_.Outbox(partition)},
                 {absl::StrCat(copied.milliseconds, "-", copied.sequence), absl::StrCat(bytes)},
                 Converted(std::move(done), ToOutboxPage));
  }

  void RenewLeases(const std::string& resolver, Micros lifetime,
                   Result<std::vector<std::string>> done) override {
    redis_.Evaluate("lease", lease_,
                    {"2", keys_.Members(), keys_.Leases(), resolver, Milliseconds(lifetime),
                     absl::StrCat(keys_.partitions)},
                    Converted(std::move(done), ToTexts));
  }

  void NoteGateway(Micros lifetime) override {
    redis_.Send("availability", {"SET", keys_.Gateway(), "", "PX", Milliseconds(lifetime)},
                IgnoreReply);
  }

  void HasGateway(Result<bool> done) override {
    redis_.Send("availability", {"EXISTS", keys_.Gateway()},
                Converted(std::move(done), IsPositive));
  }

  void ReadAvailability(uint32_t partition, Result<Availability> done) override {
    redis_.Send("availability", {"HMGET", keys_.Availability(partition), "until", "outages"},
                Converted(std::move(done), ToAvailability));
  }

  void WriteAvailability(uint32_t partition, Micros until,
                         const std::optional<std::vector<Outage>>& outages) override {
    const std::string key = keys_.Availability(partition);
    const std::string time = absl::StrCat(until.count());
    std::string times;
    RedisSession::Command command = {"HSET", key, "until", time};
    if (outages) {
      for (const Outage& outage : *outages)
        absl::StrAppend(&times, outage.from.count(), " ", outage.to.count(), " ");
      command.insert(command.end(), {"outages", times});
    }
    redis_.Send("availability", command, IgnoreReply);
  }

  void PutPack(const std::string& id, const std::string& name, const std::string& record,
               Callback<absl::Status> done) override {
    redis_.Write("write_pack", publish_, keys_.PacksMark(),
                 {keys_.Pack(id), keys_.PackNames(), keys_.Publications()},
                 {id, name, record, absl::StrCat(Now().count())}, OnlyStatus(std::move(done)));
  }

  void GetPack(const std::string& id, Result<std::optional<std::string>> done) override {
    redis_.Send("read_pack", {"GET", keys_.Pack(id)}, Converted(std::move(done), ToText));
  }

  void FindPack(const std::string& id_or_name, Result<std::optional<std::string>> done) override {
    redis_.Read("read_pack", keys_.PacksMark(),
                {{"EXISTS", keys_.Pack(id_or_name)}, {"HGET", keys_.PackNames(), id_or_name}},
                Converted(std::move(done), [id_or_name](Reply& reply) {
                  return reply.items.at(0).integer == 1 ? id_or_name : ToText(reply.items.at(1));
                }));
  }

  void ListPacks(size_t skip, size_t limit, Result<std::vector<Publication>> done) override {
    redis_.Read("read_pack", keys_.PacksMark(),
                {{"ZRANGE", keys_.Publications(), absl::StrCat(skip),
                  absl::StrCat(skip + limit - 1), "REV", "WITHSCORES"},
                 {"HGETALL", keys_.PackNames()}},
                Converted(std::move(done), ToPublications));
  }

  void PutBan(const std::string& subject, const std::string& record,
              Callback<absl::Status> done) override {
    redis_.Write("write_ban", ban_, keys_.PacksMark(), {keys_.Bans(), keys_.BanTimes()},
                 {subject, record}, OnlyStatus(std::move(done)));
  }

  void ReadBans(Micros time, size_t limit, Result<std::vector<BanRecord>> done) override {
    redis_.Send("read_bans",
                {"ZRANGE", keys_.BanTimes(), absl::StrCat("(", time.count()), "+inf", "BYSCORE",
                 "LIMIT", "0", absl::StrCat(limit), "WITHSCORES"},
                Converted(std::move(done), ToBanRecords));
  }

  void PutPiece(const std::string& name, const std::string& bytes, Micros lifetime,
                Callback<absl::Status> done) override {
    redis_.Send("archive", {"SET", keys_.Piece(name), bytes, "PX", Milliseconds(lifetime)},
                OnlyStatus(std::move(done)));
  }

  void GetPiece(const std::string& name, Result<std::optional<std::string>> done) override {
    redis_.Send("archive", {"GET", keys_.Piece(name)}, Converted(std::move(done), ToText));
  }

  void Subscribe(const std::string& world, Subscriber subscriber) override {
    redis_.subscriptions().Add(keys_.Feed(world), std::move(subscriber));
  }
  void Unsubscribe(const std::string& world) override {
    redis_.subscriptions().Remove(keys_.Feed(world));
  }

 private:
  std::string MarkOf(const std::string& world) const { return keys_.Mark(keys_.Partition(world)); }

  const Script secure_ = Script::Marked(kSecureScriptBody, Script::WhenFull::kRun);
  const Script publish_ = Script::Marked(kPublishScriptBody, Script::WhenFull::kRefuse);
  const Script ban_ = Script::Marked(kBanScriptBody, Script::WhenFull::kRun);
  const Script append_ = Script::Marked(kAppendScriptBody, Script::WhenFull::kRun);
  const Script drain_ = Script::Marked(kDrainScriptBody, Script::WhenFull::kRun);
  const Script lease_{std::string(kLeaseScript), Script::Kind::kUrgent};
  const Durability durability_;
  RedisSession redis_;
  const KeyLayout& keys_;
  absl::node_hash_map<uint32_t, CommitBatcher> batchers_;  // By partition.
};

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenRedisStore(EventLoop& loop, const RedisOptions& options,
                                                      metrics::Registry& registry,
                                                      std::function<void(absl::Status)> on_unfit) {
  ABSL_ASSIGN_OR_RETURN(RedisDialer dialer, RedisDialer::Make(loop, options));
  // Constructs on the loop, so that the store's first tasks cannot start before it is complete.
  std::unique_ptr<Store> store;
  loop.Call([&] {
    store = std::make_unique<RedisStore>(std::move(dialer), registry, std::move(on_unfit));
  });
  return store;
}

}  // namespace arbiter::store
