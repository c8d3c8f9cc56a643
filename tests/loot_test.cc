// Items are never lost or copied, through real services, under retries and races.

#include <array>
#include <future>
#include <initializer_list>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/auth/jwt/tokens.h"
#include "tests/harness/caller.h"
#include "tests/harness/redis_server.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

using Counts = std::map<std::string, int64_t>;

void CreateLoot(const Caller& admin) {
  auto publish = Parse<v1::PublishPackRequest>("name: 'loot' files { path: 'pack.yaml' }");
  publish.mutable_files(0)->set_text(ReadFile(SourcePath("examples/loot/pack.yaml")));
  v1::PackFile& more = *publish.add_files();
  more.set_path("more.yaml");
  more.set_text("items: {Pouch: {weight: 1, holds: 3}}");
  admin.Call(&Stub::PublishPack, Text(publish)).value();
  admin.Call(&Stub::CreateWorld, "world: 'w' pack: 'loot' clock: CLOCK_MANUAL").value();
}

void SpawnPlayer(const Caller& admin, const std::string& name) {
  admin
      .Execute("w", absl::StrFormat(
                        "spawn { entity: '%s' player: '%s' archetype: 'Adventurer' position {} }",
                        name, name))
      .value();
}

struct Census {
  Counts counts;
  std::vector<std::string> pickups;
  std::map<std::string, v1::ItemStack> instances;            // By ID.
  std::vector<std::pair<std::string, std::string>> holders;  // The ID of each, with its entity's.
  int inside = 0;

  void Add(const v1::Entity& entity, const v1::ItemStack& stack) {
    counts[stack.item()] += stack.count();
    EXPECT_TRUE(stack.count() > 0 && stack.count() <= stack.limit()) << Text(entity);
    EXPECT_TRUE(instances.try_emplace(stack.id(), stack).second)
        << stack.id() << " is in two places";
    holders.emplace_back(stack.id(), entity.id());
    inside += stack.contents_size();
    for (const auto& [slot, inner] : stack.contents()) Add(entity, inner);
  }
};

// It also checks what must hold of every container.
Census TakeCensus(const Caller& admin) {
  Census census;
  std::set<uint64_t> handles;
  const v1::ListEntitiesResponse all =
      admin.Call(&Stub::ListEntities, "world: 'w' page_size: 1000").value();
  EXPECT_EQ(all.next_page_token(), "");
  for (const v1::Entity& entity : all.entities()) {
    if (entity.archetype() == "Pickup") census.pickups.push_back(entity.id());
    int weapons = 0;
    for (const auto& [name, container] : entity.containers()) {
      for (const auto& [slot, stack] : container.stacks()) {
        census.Add(entity, stack);
        EXPECT_TRUE(handles.insert(stack.handle()).second) << Text(entity);
        weapons += name == "Hand" ? 1 : 0;
      }
    }
    EXPECT_EQ(entity.ability_sets_size(), weapons) << Text(entity);
  }
  std::erase_if(census.counts, [](const auto& entry) { return entry.second == 0; });
  return census;
}

// Follows each item that does not stack. One may appear or go only as the counts say, and never
// come back.
class Ledger {
 public:
  // `made` and `destroyed` are the counts since the last census.
  void Check(const Census& census, Counts made, Counts destroyed) {
    for (const auto& [id, stack] : census.instances) {
      EXPECT_FALSE(gone_.contains(id)) << id << " came back";
      const auto [known, is_new] = live_.try_emplace(id, stack);
      EXPECT_EQ(known->second.item(), stack.item()) << id;
      if (is_new && stack.limit() == 1)
        EXPECT_GE(--made[stack.item()], 0) << id << " was never made";
    }
    std::erase_if(live_, [&](const auto& entry) {
      const auto& [id, stack] = entry;
      if (census.instances.contains(id)) return false;
      if (stack.limit() == 1) EXPECT_GE(--destroyed[stack.item()], 0) << id << " was lost";
      return gone_.insert(id).second;
    });
  }

 private:
  std::map<std::string, v1::ItemStack> live_;
  std::set<std::string> gone_;
};

// Makes requests. Each that creates or destroys items says by how many, if it is accepted whole.
class Dealer {
 public:
  struct Deal {
    v1::ExecuteRequest request;
    std::string item;
    int64_t change = 0;
  };

  // In a round that only moves items, no instance at all may appear or go.
  Deal Next(const Census& census, bool only_moves) {
    const std::vector<std::string>& pickups = census.pickups;
    std::string who = Player();
    const std::string other = Below(3) == 0 ? "chest" : Player();
    Deal deal{.item = Item()};
    const uint32_t count = 1 + Below(deal.item == "Arrow" || deal.item == "Gold" ? 70 : 2);
    const std::string items = absl::StrFormat("item: '%s' count { value: %d }", deal.item, count);

    const uint32_t kind = only_moves ? 2 + Below(13) : Below(15);
    std::string command;
    if (kind >= 12) {
      command = ById(census, who);
    } else if (kind < 2) {
      // What is in a pouch would go with it.
      if (kind == 1 && deal.item == "Pouch") return Next(census, only_moves);
      deal.change = kind == 0 ? int64_t{count} : -int64_t{count};
      command = absl::StrFormat("%s { entity: '%s' %s }", kind == 0 ? "add_items" : "remove_items",
                                who, items);
    } else if (kind == 2) {
      command = absl::StrFormat(
          "set_container { entity: '%s' container: 'Bag' slots { value: %d } }", who, 2 + Below(8));
    } else if (kind == 3) {
      command = absl::StrFormat(
          "exchange { entity: '%s' with: '%s' give { key: '%s' value: %d } take { key: '%s' value: "
          "1 } }",
          who, other, deal.item, count, Item());
    } else if (kind == 4 && pickups.size() < 100) {
      command = absl::StrFormat("drop_items { entity: '%s' %s }", who, items);
    } else if (kind < 7) {
      command =
          absl::StrFormat("collect_items { entity: '%s' from: '%s' }", who,
                          pickups.empty() || kind == 6 ? other : pickups[Below(pickups.size())]);
    } else {
      command = Move(who, kind < 9 ? who : other, items);
    }
    deal.request.set_world("w");
    deal.request.set_key(absl::StrCat(++keys_));
    *deal.request.mutable_command() = Parse<v1::Command>(command);
    if (kind != 0 && kind != 2 && Below(5) != 0) deal.request.set_as_player(who);
    return deal;
  }

  uint32_t Below(size_t limit) { return static_cast<uint32_t>(dice_() % limit); }

 private:
  std::string Move(const std::string& who, const std::string& other, const std::string& items) {
    const std::string slot =
        absl::StrFormat("container: '%s' slot { value: %d }", Container(), Slot());
    const std::string to_slot =
        absl::StrFormat("to_container: '%s' to_slot { value: %d }", Container(), Slot());
    const std::string part =
        Below(3) == 0 ? "" : absl::StrCat(" count { value: ", 1 + Below(2), " }");
    const std::string what = Below(2) == 0 ? items : slot + part;
    return absl::StrFormat("move_items { entity: '%s' %s %s: '%s' %s }", who, what,
                           Below(2) == 0 ? "to" : "from", other, Below(2) == 0 ? to_slot : "");
  }

  // A command about an instance as the last census had it, given by the entity that had it.
  std::string ById(const Census& census, std::string& who) {
    if (census.holders.empty()) return "collect_items { entity: 'p1' from: 'chest' }";
    const auto& chosen = census.holders[Below(census.holders.size())];
    const auto& [id, holder] = chosen;
    const auto& [other_id, other] = census.holders[Below(census.holders.size())];
    const auto later = absl::MakeConstSpan(census.holders).subspan(Below(census.holders.size()));
    const auto* const pouch = absl::c_find_if(later, [&](const auto& each) {
      return each.second == chosen.second && census.instances.at(each.first).item() == "Pouch";
    });
    if (holder.starts_with('p')) who = holder;
    if (pouch != later.end() && Below(2) == 0)
      return absl::StrFormat("move_items { entity: '%s' instance: '%s' into: '%s' }", who, id,
                             pouch->first);
    if (Below(3) == 0)
      return absl::StrFormat(
          "exchange { entity: '%s' with: '%s' give_instances: '%s' take_instances: '%s' }", who,
          other, id, other_id);
    return absl::StrFormat("move_items { entity: '%s' from: '%s' instance: '%s' to: '%s' }", who,
                           holder, id, Player());
  }

  const char* Pick(std::initializer_list<const char*> names) {
    return names.begin()[Below(names.size())];
  }
  std::string Player() { return Pick({"p1", "p2", "p3", "p4"}); }
  std::string Item() { return Pick({"Gold", "Arrow", "Potion", "Sword", "Bow", "Mail", "Pouch"}); }
  std::string Container() { return Pick({"Bag", "Bag", "Bag", "Hand", "Torso", "Coffer"}); }
  uint32_t Slot() { return Below(2) == 0 ? 0 : Below(7); }

  std::mt19937 dice_{7};
  int keys_ = 0;
};

TEST(Loot, EveryCountAndInstanceIsConservedThroughAHundredThousandCommandsWithRetries) {
  const std::filesystem::path data = NewFolder();
  const Service up = Service::Up(data);
  const Caller admin(up.address(), Token("admin", data));
  CreateLoot(admin);
  for (const char* player : {"p1", "p2", "p3", "p4"}) SpawnPlayer(admin, player);
  admin.Execute("w", "spawn { entity: 'chest' archetype: 'Chest' position {} }").value();
  admin.Execute("w", "set_container { entity: 'chest' container: 'Coffer' open { value: true } }")
      .value();

  Dealer dealer;
  Census census = TakeCensus(admin);
  Counts expected = census.counts;
  Ledger ledger;
  ledger.Check(census, census.counts, {});
  int nested = 0;
  std::map<v1::Command::KindCase, int> accepted;
  std::vector<Dealer::Deal> earlier;
  std::set<std::string>
      counted;  // The model counts each key once, whatever a reply says of repeats.
  const auto context = admin.StreamContext();
  const auto stream = admin.stub().ExecuteBatches(context.get());
  for (int round = 0; round < 200; ++round) {
    std::vector<Dealer::Deal> deals;
    for (int i = 0; i < 500; ++i) {
      deals.push_back(dealer.Next(census, /*only_moves=*/round % 2 == 1));
      const std::vector<Dealer::Deal>& sent = earlier.empty() || i % 2 == 0 ? deals : earlier;
      if (dealer.Below(5) == 0) deals.push_back(sent[dealer.Below(sent.size())]);
    }
    v1::ExecuteBatchesRequest batch;
    for (const Dealer::Deal& deal : deals) *batch.add_requests() = deal.request;
    v1::ExecuteBatchesResponse response;
    ASSERT_TRUE(stream->Write(batch) && stream->Read(&response));

    Counts made;
    Counts destroyed;
    for (int i = 0; i < response.results_size(); ++i) {
      ASSERT_FALSE(response.results(i).has_error())
          << Text(response.results(i)) << Text(deals[i].request);
      const v1::Outcome& outcome = response.results(i).outcome();
      if (!outcome.accepted() || !counted.insert(deals[i].request.key()).second) continue;
      ++accepted[deals[i].request.command().kind_case()];
      const int64_t change =
          deals[i].change == 0 ? 0 : deals[i].change - static_cast<int64_t>(outcome.remainder());
      expected[deals[i].item] += change;
      (change > 0 ? made : destroyed)[deals[i].item] += std::abs(change);
    }
    std::erase_if(expected, [](const auto& entry) { return entry.second == 0; });
    census = TakeCensus(admin);
    ASSERT_EQ(census.counts, expected) << "round " << round;
    ledger.Check(census, made, destroyed);
    nested += census.inside;
    // Only these are retried next, so that none outlives the repeat window.
    std::erase_if(deals, [&](const Dealer::Deal& deal) {
      return std::stoi(deal.request.key()) <= round * 500;
    });
    earlier = std::move(deals);
  }
  context->TryCancel();
  EXPECT_GT(nested, 200);
  EXPECT_THAT(accepted, testing::AllOf(testing::SizeIs(7),
                                       testing::Each(testing::Pair(testing::_, testing::Gt(200)))));
}

TEST(Loot, FiftyPlayersRaceForOnePickupThroughTwoResolversAndOneGetsIt) {
  const RedisServer redis;
  const Service first = Service::Resolver(redis);
  const Service second = Service::Resolver(redis);
  const std::array gateways = {Service::Gateway(redis, first.address()),
                               Service::Gateway(redis, second.address())};
  const Caller admin(gateways[0].address(), Token("admin"));
  CreateLoot(admin);
  admin
      .Execute("w",
               "spawn { entity: 'prize' archetype: 'Pickup' position {} items { item: 'Sword' } }")
      .value();

  const auth::Key key = *auth::Key::FromSecret(kSecret);
  std::promise<void> start;
  const std::shared_future<void> started = start.get_future().share();
  std::vector<std::future<v1::Outcome>> attempts;
  for (size_t i = 0; i < 50; ++i) {
    const std::string name = absl::StrCat("p", i);
    SpawnPlayer(admin, name);
    const std::string token = key.Sign(
        {auth::Role::kPlayer, name, std::make_shared<const std::vector<std::string>>(1, "w")},
        std::chrono::hours(1));
    attempts.push_back(std::async(
        std::launch::async, [started, name, player = Caller(gateways[i % 2].address(), token)] {
          started.wait();
          return player
              .Execute("w", absl::StrCat("collect_items { entity: '", name, "' from: 'prize' }"),
                       "grab")
              .value();
        }));
  }
  start.set_value();
  std::map<v1::Reason, int> reasons;
  for (std::future<v1::Outcome>& attempt : attempts) ++reasons[attempt.get().refusal().reason()];
  EXPECT_EQ(reasons, (std::map<v1::Reason, int>{{v1::REASON_UNSPECIFIED, 1},
                                                {v1::REASON_MISSING_ENTITY, 49}}));
  EXPECT_EQ(TakeCensus(admin).counts, (Counts{{"Sword", 1}}));
}

}  // namespace
}  // namespace arbiter::test
