// A small game with a history, on real services.

#ifndef ARBITER_TESTS_HARNESS_RECORDED_GAME_H_
#define ARBITER_TESTS_HARNESS_RECORDED_GAME_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "gtest/gtest.h"
#include "protocol/value_text.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {

inline constexpr std::string_view kHistoryRules = R"(
attribute_sets: {Purse: {Gold: {base: 100, min: 0, recorded: true}, Tokens: {base: 10, min: 0}, Rest: 0}}
items: {Gem: {stack: 10}, Sword: {}, Case: {holds: 1}}
containers: {Bag: 4, Belt: 2}
trading: {amounts: [Gold]}
effects: {Resting: {duration: 1h, period: 50ms, modifiers: [{attribute: Rest, op: add, value: 1}]}}
abilities:
  Wave: {}
  Dig: {steps: [wait: 10ms, add_items: {item: Gem, count: 2}, record: {event: Dug, fields: {depth: 3, what: item(Gem)}}]}
  Fumble: {steps: [atomic: [add_items: Sword, record: Never, remove_items: {item: Case}]]}
  Reforge: {steps: [remove_items: {item: Sword}, add_items: Sword]}
archetypes: {Hero: {attribute_sets: [Purse], containers: [Bag, Belt], abilities: [Wave, Dig, Fumble, Reforge]}}
)";

// Separate services, so that a test can stop any of them.
struct RecordedGame {
  using Texts = std::vector<std::string>;

  RecordedGame(const RedisServer& server, const std::string& url, const Texts& resolver_flags = {},
               Texts flags = {})
      : redis(server),
        database("--database=" + url),
        recorder_flags(std::move(flags)),
        resolver(Service::Resolver(redis, With(resolver_flags))),
        gateway(Service::Gateway(redis, resolver.address(), With({}))) {
    StartRecorder();
  }

  Texts With(Texts flags) const {
    flags.push_back(database);
    return flags;
  }
  void StartRecorder() { recorder = Service::Recorder(redis.url(), With(recorder_flags)); }

  void Furnish() const {
    auto publish = Parse<v1::PublishPackRequest>("name: 'game' files { path: 'pack.yaml' }");
    publish.mutable_files(0)->set_text(kHistoryRules);
    admin.Call(&Stub::PublishPack, Text(publish)).value();
    for (const char* world : {"town", "cave"})
      admin.Call(&Stub::CreateWorld, absl::StrCat("world: '", world, "' pack: 'game' record: true"))
          .value();
    for (const char* name : {"ann", "bob"})
      server
          .Call(&Stub::CreateCharacter,
                absl::StrCat("pack: 'game' spawn { entity: '", name,
                             "' archetype: 'Hero' player: 'p-", name, "' }"))
          .value();
  }

  absl::StatusOr<v1::ExecuteResponse> Try(std::string_view name, std::string_view command,
                                          std::string_view more = "") const {
    return server.Call(&Stub::Execute,
                       absl::StrCat("character: '", name, "' command { ", command, " } ", more));
  }
  v1::Outcome Tell(std::string_view name, std::string_view command,
                   std::string_view more = "") const {
    v1::Outcome outcome = Try(name, command, more).value().outcome();
    EXPECT_TRUE(outcome.accepted()) << Text(outcome);
    return outcome;
  }
  // A move is turned away while the one before it settles.
  void Send(std::string_view name, std::string_view world) const {
    const std::string move =
        world.empty() ? "park {}" : absl::StrCat("transfer { to: '", world, "' }");
    ASSERT_TRUE(Eventually([&] { return Try(name, move).ok(); }));
    ASSERT_TRUE(Eventually([&] {
      return Show(name).world() == (world.empty() ? absl::StrCat("home:", name) : world);
    }));
  }
  v1::GetCharacterResponse Show(std::string_view name) const {
    return server.Call(&Stub::GetCharacter, absl::StrCat("character: '", name, "'")).value();
  }
  double Number(std::string_view name, std::string_view of) const {
    return admin.Number(Show(name).world(), absl::StrCat(name, ".", of));
  }
  std::string InstanceOf(std::string_view name, std::string_view item) const {
    return admin
        .Call(&Stub::Evaluate, absl::StrCat("world: '", Show(name).world(), "' formulas: '", name,
                                            ".instance(", item, ")'"))
        .value()
        .values(0)
        .instance();
  }
  void Mail(std::string_view from, std::string_view to, std::string_view goods) const {
    const int letters = Show(to).entity().inbox_size();
    Tell(from, absl::StrCat("mail { to: '", to, "' ", goods, " }"));
    ASSERT_TRUE(Eventually([&] { return Show(to).entity().inbox_size() > letters; }));
  }

  v1::ListEntriesResponse Entries(std::string_view filter) const {
    v1::ListEntriesResponse page;
    CHECK(Eventually([&] {
      page = server
                 .Call(&Stub::ListEntries,
                       absl::StrCat("fresh: true page_size: 1000 filter { ", filter, " }"))
                 .value();
      return !page.behind();
    }));
    return page;
  }
  // Each is "ENTITY KIND NAME AMOUNT OTHER", less what it lacks.
  Texts Lines(std::string_view filter) const {
    Texts lines;
    const v1::ListEntriesResponse page = Entries(filter);
    for (const v1::Entry& entry : page.entries())
      lines.push_back(absl::StrCat(entry.entity(), " ", NameOf(entry.kind()),
                                   If(!entry.name().empty(), " ", entry.name()),
                                   If(entry.amount() != 0, " ", entry.amount()),
                                   If(!entry.other().empty(), " ", entry.other())));
    return lines;
  }
  std::string Arbiter(Texts arguments) const {
    arguments.insert(arguments.begin(), {absl::StrCat("ARBITER_KEY=", kSecret),
                                         "ARBITER_SERVER=" + gateway.address(), "arbiter"});
    return RunToEnd(arguments).output;
  }
  int64_t LastSave(std::string_view name) const {
    return admin.Call(&Stub::ListSaves, absl::StrCat("character: '", name, "'"))
        .value()
        .saves(0)
        .id();
  }
  absl::StatusOr<v1::RestoreCharacterResponse> Restore(std::string_view name, int64_t save,
                                                       std::string_view more = "") const {
    return admin.Call(&Stub::RestoreCharacter,
                      absl::StrCat("character: '", name, "' save: ", save, " ", more));
  }
  void AwaitDormancy(std::string_view name) const {
    ASSERT_TRUE(Eventually([&] { return redis.Key(absl::StrCat("*:world:home:", name)).empty(); }));
  }

  const RedisServer& redis;
  const std::string database;
  const Texts recorder_flags;
  Service resolver;
  Service gateway;
  std::optional<Service> recorder;
  const Caller admin{gateway.address(), Token("admin")};
  const Caller server{gateway.address(), Token("server")};
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_RECORDED_GAME_H_
