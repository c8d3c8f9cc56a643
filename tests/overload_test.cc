// What a busy world's callers can and cannot do to each other.

#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

constexpr std::string_view kPack = R"yaml(
attribute_sets:
  Stats: {Mana: 0}
abilities:
  Pray:
    cost: {Mana: 1}
    parameters:
      a: &verse {type: text, max_length: 1000}
      b: *verse
      c: *verse
      d: *verse
  Nod: {}
archetypes:
  Hero: {attribute_sets: [Stats], abilities: [Pray, Nod]}
)yaml";

constexpr int kPlayers = 10;

// A world with an entity for each player, which has the player's name.
struct Town {
  explicit Town(const std::vector<std::string>& flags) : up(Service::Up(data, flags)) {
    auto publish = Parse<v1::PublishPackRequest>("name: 'p' files { path: 'pack.yaml' }");
    publish.mutable_files(0)->set_text(kPack);
    admin.Call(&Stub::PublishPack, Text(publish)).value();
    admin.Call(&Stub::CreateWorld, "world: 'w' pack: 'p' clock: CLOCK_MANUAL").value();
    for (int i = 0; i < kPlayers; ++i) {
      admin
          .Execute("w", absl::StrCat("spawn { archetype: 'Hero' entity: 'p", i, "' player: 'p", i,
                                     "' }"))
          .value();
    }
  }

  std::filesystem::path data = NewFolder();
  Service up;
  Caller admin{up.address(), Token("admin", data)};
  Caller server{up.address(), Token("server", data)};
};

TEST(Overload, PlayersLargeRefusedCommandsNeverLockTheServerOut) {
  // Together the players send several times what the journal and the feed may hold.
  const Town town({"--journal-bytes=1048576", "--feed-bytes=65536", "--player-rate=0"});

  std::vector<std::jthread> players;
  players.reserve(kPlayers);
  for (int i = 0; i < kPlayers; ++i) {
    players.emplace_back([&, name = absl::StrCat("p", i)] {
      const Caller player(town.up.address(), PlayerToken(name, town.data));
      std::string prayers;
      for (int count = 0; count < 12; ++count) {
        absl::StrAppend(&prayers, "commands { activate { entity: '", name, "' ability: 'Pray' ");
        for (const char* verse : {"a", "b", "c", "d"}) {
          absl::StrAppend(&prayers, "parameters { key: '", verse, "' value { text: '",
                          std::string(1000, 'o'), "' } } ");
        }
        prayers += "} } ";
      }
      for (int sent = 0; sent < 20; ++sent) {
        const absl::StatusOr<v1::Outcome> refused =
            player.Execute("w", "atomic { " + prayers + "}");
        ASSERT_THAT(refused.status(), Succeeds());
        EXPECT_EQ(refused->refusal().reason(), v1::REASON_COST);
        const absl::StatusOr<v1::Outcome> accepted =
            town.server.Execute("w", "activate { entity: 'p0' ability: 'Nod' }");
        ASSERT_THAT(accepted.status(), Succeeds());
        EXPECT_TRUE(accepted->accepted());
      }
    });
  }
}

TEST(Overload, ABusyWorldsErrorsDoNotEndItsPlayersSessions) {
  const Town town({"--max-queued=1", "--player-rate=0"});
  WebSocket socket(town.up.web_address(), Bearer(PlayerToken("p0", town.data)));
  const auto nod = [](int id) {
    return absl::StrCat(R"({"id": )", id, R"(, "execute": {"world": "w", "command": )",
                        R"({"activate": {"entity": "p0", "ability": "Nod"}}}})");
  };
  constexpr int kBurst = 200;
  int shed = 0;
  // More errors than end a session that is past its own rate.
  ASSERT_TRUE(Eventually([&] {
    for (int id = 1; id <= kBurst; ++id) socket.Send(nod(id));
    for (int replies = 0; replies < kBurst; ++replies) {
      const v1::SessionResponse reply = socket.Next().value_or(v1::SessionResponse());
      shed += absl::StrContains(reply.error().message(), "queue") ? 1 : 0;
    }
    return shed > 2000;
  }));
  EXPECT_THAT(socket.Ask(nod(1)), Has("execute { outcome { accepted: true } }"));
}

}  // namespace
}  // namespace arbiter::test
