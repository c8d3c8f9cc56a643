// Players on a real gateway: what they hear, and what happens when they misbehave.

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kPack = R"yaml(
attribute_sets:
  Stats:
    Mana: {base: 50, visible_to: owner}
    Karma: {base: 4242, visible_to: server}
properties: {Note: text}
abilities:
  Cast: {cost: {Mana: 30}, steps: [wait: 1s], result: {left: self.Mana}}
  Pray: {cost: {Karma: 9000}}
  Nod: {}
  Haggle: {requires: {bad_karma: self.Karma > 9000}}
archetypes:
  Hero: {attribute_sets: [Stats], abilities: [Cast, Pray, Nod, Haggle]}
)yaml";

constexpr std::string_view kCast = "command { activate { entity: 'a' ability: 'Cast' } }";
constexpr std::string_view kNod =
    R"({"id": 1, "execute": {"world": "w", "command": {"activate": {"entity": "a", "ability": "Nod"}}}})";
constexpr std::string_view kWatch = R"({"id": 2, "watch": {"worlds": ["w"]}})";

std::string Renewal(const std::string& token) {
  return absl::StrCat(R"({"id": 1, "authenticate": {"token": ")", token, R"("}})");
}

// Reads to the end, and gives the last message.
v1::SessionResponse Last(WebSocket& socket) {
  v1::SessionResponse last;
  while (std::optional<v1::SessionResponse> next = socket.Next()) last = *std::move(next);
  return last;
}

class PlayersTest : public testing::Test {
 protected:
  explicit PlayersTest(const std::vector<std::string>& flags = {})
      : up_(Service::Up(data_, flags)) {
    auto publish = Parse<v1::PublishPackRequest>("name: 'p' files { path: 'pack.yaml' }");
    publish.mutable_files(0)->set_text(kPack);
    admin_.Call(&Stub::PublishPack, Text(publish)).value();
    admin_.Call(&Stub::CreateWorld, "world: 'w' pack: 'p' clock: CLOCK_MANUAL").value();
    admin_.Execute("w", "spawn { entity: 'a' archetype: 'Hero' player: 'ann' }").value();
    admin_.Execute("w", "spawn { entity: 'b' archetype: 'Hero' player: 'bob' }").value();
  }

  static v1::Outcome Execute(const Caller& caller, std::string_view fields) {
    return caller.Call(&Stub::Execute, absl::StrCat("world: 'w' ", fields)).value().outcome();
  }

  // Everything up to a change that all can see.
  std::vector<v1::Event> Heard(Watcher& watcher) {
    const std::string note = absl::StrCat(++notes_);
    admin_
        .Execute("w", absl::StrFormat(
                          "modify { entity: 'b' properties { key: 'Note' value { text: '%s' } } }",
                          note))
        .value();
    return watcher.Until(
        [&](const v1::Event& event) { return event.property_changed().value().text() == note; });
  }

  std::filesystem::path data_ = NewFolder();
  Service up_;
  std::string web_ = up_.web_address();
  std::string ann_token_ = PlayerToken("ann", data_);
  Caller admin_{up_.address(), Token("admin", data_)};
  Caller ann_{up_.address(), ann_token_};
  Caller bob_{up_.address(), PlayerToken("bob", data_)};
  int notes_ = 0;
};

MATCHER(IsVerdict, "") { return arg.has_verdict(); }
MATCHER(IsCompletion, "") { return arg.has_completion(); }

TEST_F(PlayersTest, VerdictsGoToTheOneClientInOrderWithTheState) {
  Watcher mine(ann_, "worlds: 'w' client: 'one'");
  Watcher other_tab(ann_, "worlds: 'w' client: 'two'");
  Watcher impostor(bob_, "worlds: 'w' client: 'one'");
  Watcher server(admin_, "worlds: 'w'");
  for (Watcher* each : {&mine, &other_tab, &impostor, &server}) each->Next();

  const v1::Outcome cast = Execute(ann_, absl::StrCat("key: 'k' client: 'one' ", kCast));
  admin_.Execute("w", "advance { by { seconds: 1 } }").value();
  EXPECT_THAT(mine.UntilCompletionOf(cast),
              testing::ElementsAre(
                  Has("verdict { key: 'k' kind: KIND_ACCEPTED }"), Has("ability_started {}"),
                  Has("attribute_changed { current: 20 }"),
                  Has("verdict { key: 'k' kind: KIND_CAUGHT_UP }"), Has("ability_ended {}"),
                  Has("completion { result { key: 'left' value { number: 20 } } }")));
  EXPECT_THAT(Heard(other_tab), AllOf(Each(Not(IsVerdict())), Contains(IsCompletion()).Times(1)));
  EXPECT_THAT(Heard(server), Each(Not(IsVerdict())));
  EXPECT_THAT(Heard(impostor), Each(Has("property_changed {}")));
}

TEST_F(PlayersTest, ADependentCommandFallsWithItsParent) {
  constexpr std::string_view kNext = "command { activate { entity: 'a' ability: 'Nod' } }";
  EXPECT_THAT(Execute(ann_, absl::StrCat("key: '1' ", kCast)), Has("accepted: true"));
  EXPECT_THAT(Execute(ann_, absl::StrCat("key: '2' parent_key: '1' ", kCast)),
              Has("refusal { reason: REASON_COST }"));
  EXPECT_THAT(Execute(ann_, absl::StrCat("key: '3' parent_key: '1' ", kNext)),
              Has("accepted: true"));
  for (const char* keys :
       {"key: '4' parent_key: '2' ", "key: '5' parent_key: '4' ", "parent_key: 'never' "}) {
    EXPECT_THAT(
        Execute(ann_, absl::StrCat(keys, kNext)),
        Has("refusal { reason: REASON_PARENT_REJECTED } completion { ending: ENDING_REFUSED }"));
  }
}

TEST_F(PlayersTest, ARefusalTellsNothingHidden) {
  constexpr std::string_view kPray =
      "key: 'k' client: 'c' command { activate { entity: 'a' ability: 'Pray' } }";
  Watcher watcher(ann_, "worlds: 'w' client: 'c'");
  std::string heard = Text(watcher.Next());
  const v1::Outcome outcome = Execute(ann_, kPray);
  EXPECT_THAT(outcome, Has("refusal { reason: REASON_COST message: 'cost' }"));
  absl::StrAppend(&heard, Text(outcome), Text(Execute(ann_, kPray)),
                  Text(ann_.Call(&Stub::GetForecast, "world: 'w' entity: 'a'").value()),
                  Text(ann_.Call(&Stub::GetRequest, absl::StrCat("world: 'w' request_id: '",
                                                                 outcome.request_id(), "'"))
                           .value()));
  for (const v1::Event& event : watcher.UntilCompletionOf(outcome)) heard += Text(event);
  EXPECT_THAT(heard, AllOf(HasSubstr("KIND_REJECTED"), Not(HasSubstr("Karma")),
                           Not(HasSubstr(" 4242")), Not(HasSubstr("bob"))));
  EXPECT_THAT(Execute(admin_, kPray).refusal().message(), HasSubstr("4242"));
}

TEST_F(PlayersTest, ARefusalHasThePacksCode) {
  EXPECT_THAT(
      Execute(ann_, "command { activate { entity: 'a' ability: 'Haggle' } }"),
      Has("refusal { reason: REASON_REQUIREMENTS message: 'requirements' code: 'bad_karma' }"));
}

TEST_F(PlayersTest, RequestsAreTheirMakersOwn) {
  const v1::Outcome cast = Execute(ann_, absl::StrCat("key: 'k' ", kCast));
  const std::string lookup = absl::StrCat("world: 'w' request_id: '", cast.request_id(), "'");
  EXPECT_THAT(ann_.Call(&Stub::GetRequest, lookup), Succeeds());
  EXPECT_THAT(bob_.Call(&Stub::GetRequest, lookup),
              FailsWith(StatusCode::kNotFound, "never committed"));

  admin_.Execute("w", "modify { entity: 'b' player { value: 'admin' } }", "shared").value();
  const Caller namesake(up_.address(), PlayerToken("admin", data_));
  EXPECT_FALSE(namesake.Execute("w", "cancel { entity: 'b' }", "shared").value().repeat());
  admin_.Execute("w", "modify { entity: 'b' player {} }").value();
  EXPECT_THAT(namesake.Execute("w", "cancel { entity: 'b' }"),
              FailsWith(StatusCode::kPermissionDenied, "no entity"));
}

TEST_F(PlayersTest, AWatchResumesFromItsCursorUnlessItsFilterChanged) {
  std::string cursor;
  {
    Watcher first(ann_, "worlds: 'w'");
    cursor = first.Next().cursor();
  }
  const v1::Outcome cast = Execute(ann_, kCast);
  const std::string resume =
      absl::StrCat("worlds: 'w' cursors { key: 'w' value: '", cursor, "' } ");
  const v1::WatchResponse resumed = Watcher(ann_, resume).Next();
  EXPECT_FALSE(resumed.has_snapshot());
  EXPECT_THAT(resumed.events(),
              Contains(Has("attribute_changed { attribute: 'Mana' current: 20 }")));
  EXPECT_THAT(Watcher(ann_, resume + "interest {}").Next(),
              Has("snapshot { cause: CAUSE_CURSOR_TOO_OLD world { entity_count: 1 } }"));

  Watcher last(ann_, "worlds: 'w'");
  last.Next();
  admin_.Call(&Stub::DeleteWorld, "world: 'w'").value();
  EXPECT_THAT(last.UntilCompletionOf(cast),
              testing::ElementsAre(Has("completion { ending: ENDING_CANCELLED }"),
                                   Has("world_deleted {}")));
  EXPECT_THAT(last.Finish(), Succeeds());
  EXPECT_THAT(Watcher(ann_, resume).Next(), Has("events { world_deleted {} }"));
  EXPECT_THAT(Watcher(ann_, "worlds: 'w'").Finish(),
              FailsWith(StatusCode::kNotFound, "does not exist"));
}

TEST_F(PlayersTest, StreamsEndWithTheirTokenUnlessItIsRenewed) {
  const std::string brief = PlayerToken("ann", data_, {"--world", "w", "--lifetime", "4s"});
  WebSocket renewed(web_, Bearer(brief));
  WebSocket lapsed(web_, Bearer(brief));
  const Caller over_grpc(up_.address(), brief);
  Watcher watcher(over_grpc, "worlds: 'w'");
  ASSERT_THAT(renewed.Ask(Renewal(ann_token_)),
              Has("authenticate { subject: 'ann' role: 'player' }"));
  EXPECT_THAT(lapsed.Ask(Renewal(PlayerToken("bob", data_))), Has("id: 1 error { code: 7 }"));
  EXPECT_THAT(lapsed.Ask(Renewal("junk")), Has("id: 1 error { code: 16 }"));

  EXPECT_THAT(Last(lapsed), Has("error { code: 16 message: 'the token has expired' }"));
  EXPECT_EQ(lapsed.close_code(), 4016);
  EXPECT_THAT(watcher.Finish(), FailsWith(StatusCode::kUnauthenticated, "expired"));
  EXPECT_THAT(renewed.Ask(kNod), Has("execute { outcome { accepted: true } }"));

  ASSERT_THAT(renewed.Ask(kWatch, 2), Has("watch { snapshot {} }"));
  renewed.Send(Renewal(PlayerToken("ann", data_, {"--world", "elsewhere"})));
  std::optional<v1::SessionResponse> response = renewed.Next();
  while (response && !response->has_error()) response = renewed.Next();
  EXPECT_THAT(response.value(), Has("id: 2 error { code: 7 }"));
}

TEST_F(PlayersTest, ABinaryWebSocketHasTheSameCallsAndErrors) {
  WebSocket socket(web_, Bearer(ann_token_), /*binary=*/true);
  const auto bytes = [](std::string_view text) {
    return Parse<v1::SessionRequest>(text).SerializeAsString();
  };
  EXPECT_THAT(socket.Ask(bytes("id: 2 watch { worlds: 'w' }"), 2),
              Has("watch { world: 'w' snapshot { world { entity_count: 2 } } }"));
  const std::string cast = bytes(absl::StrCat("id: 300 execute { world: 'w' ", kCast, " }"));
  EXPECT_THAT(socket.Ask(cast.substr(0, cast.size() - 1), 300), Has("id: 300 error { code: 3 }"));
  EXPECT_THAT(socket.Ask(cast, 300), Has("execute { outcome { accepted: true } }"));
}

TEST(Token, IsNotMadeFromAnEmptySubjectOrInterest) {
  for (const std::string flag : {"--subject", "--interest"}) {
    const Finished finished = RunToEnd({"arbiter", "token", "--role", "player", flag, ""});
    EXPECT_NE(finished.code, 0);
    EXPECT_THAT(finished.output, testing::HasSubstr(flag + ": is empty"));
  }
}

TEST_F(PlayersTest, AnInterestInTheTokenIsAllThatAPlayerGets) {
  admin_
      .Execute("w",
               "move { positions { key: 'a' value {} } positions { key: 'b' value { x: 9 } } }")
      .value();
  const auto token_with = [&](const std::string& interest) {
    return PlayerToken("ann", data_, {"--world", "w", "--interest", interest});
  };
  WebSocket socket(web_, Bearer(token_with(R"({"around": "a", "radius": 5})")));
  for (const char* interest :
       {"", R"(, "interest": {"around": "b", "radius": 1e9, "entities": ["b"]})"}) {
    EXPECT_THAT(
        socket.Ask(absl::StrCat(R"({"id": 2, "watch": {"worlds": ["w"])", interest, "}}"), 2)
            .watch()
            .snapshot()
            .entities(),
        testing::ElementsAre(Has("id: 'a'")));
    ASSERT_TRUE(socket.Ask(R"({"id": 3, "unwatch": {"id": 2}})", 3).has_ended());
  }

  ASSERT_TRUE(socket.Ask(kWatch, 2).has_watch());
  socket.Send(Renewal(token_with(R"({"around": "a", "radius": 9})")));
  std::optional<v1::SessionResponse> response = socket.Next();
  while (response && !response->has_error()) response = socket.Next();
  EXPECT_THAT(response.value(), Has("id: 2 error { code: 14 }"));
  EXPECT_EQ(socket.Ask(kWatch, 2).watch().snapshot().entities_size(), 2);
}

TEST_F(PlayersTest, AStreamOfBatchesRenewsItsToken) {
  const Caller brief(
      up_.address(),
      std::string(absl::StripAsciiWhitespace(OutputOf(
          {"arbiter", "token", "--data", data_, "--role", "server", "--lifetime", "4s"}))));
  const auto renewed_context = brief.StreamContext();
  const auto renewed = brief.stub().ExecuteBatches(renewed_context.get());
  const auto lapsed_context = brief.StreamContext();
  const auto lapsed = brief.stub().ExecuteBatches(lapsed_context.get());
  v1::ExecuteBatchesRequest batch;
  v1::ExecuteBatchesResponse response;
  batch.set_token(Token("server", data_));
  ASSERT_TRUE(renewed->Write(batch) && renewed->Read(&response));
  EXPECT_FALSE(lapsed->Read(&response));
  EXPECT_THAT(client::FromGrpc(lapsed->Finish()),
              FailsWith(StatusCode::kUnauthenticated, "expired"));
  EXPECT_TRUE(renewed->Write({}) && renewed->Read(&response));
  renewed_context->TryCancel();
}

TEST_F(PlayersTest, OneThatStopsReadingIsCutOffWhileOthersGoOn) {
  WebSocket stalled(web_, Bearer(ann_token_));
  ASSERT_THAT(stalled.Ask(kWatch, 2), Has("watch { snapshot {} }"));
  Watcher stalled_grpc(ann_, "worlds: 'w'");
  stalled_grpc.Next();
  Watcher reader(bob_, "worlds: 'w'");
  reader.Next();
  for (int round = 0; up_.Metric("arbiter_slow_watchers_total") < 2; ++round) {
    ASSERT_LT(round, 60);
    std::string group;
    for (int i = 0; i < 250; ++i) {
      absl::StrAppendFormat(&group,
                            "commands { modify { entity: 'a' properties { key: 'Note' value { "
                            "text: '%04000d' } } } }",
                            i);
    }
    admin_.Execute("w", absl::StrCat("atomic {", group, "}")).value();
    ASSERT_EQ(Heard(reader).size(), 251);
  }
  EXPECT_THAT(Last(stalled).error().message(), HasSubstr("fell too far behind"));
  EXPECT_THAT(stalled_grpc.Finish(),
              FailsWith(StatusCode::kResourceExhausted, "fell too far behind"));
}

TEST_F(PlayersTest, WhatIsTooLargeOrTooDeepIsRefusedWithItsCause) {
  const std::string large =
      absl::StrCat(R"({"world": "w", "key": ")", std::string(70'000, 'x'), R"("})");
  const WebResponse response = WebCall(web_, "POST", "/v1/Execute", Bearer(ann_token_), large);
  EXPECT_EQ(response.status, 413);
  EXPECT_THAT(response.body, HasSubstr("limit of 65536 bytes"));
  EXPECT_THAT(
      ann_.Execute("w", absl::StrCat("cancel { entity: '", std::string(70'000, 'x'), "' }")),
      FailsWith(StatusCode::kInvalidArgument, "limit of 65536"));
  for (const Headers& headers : {Bearer(ann_token_), Headers()}) {
    WebSocket socket(web_, headers);
    EXPECT_THAT(socket.Ask(large).error().message(), HasSubstr("limit of 65536 bytes"));
    EXPECT_EQ(socket.Next(), std::nullopt);
  }

  WebSocket socket(web_, Bearer(ann_token_));
  for (const int depth : {2, 2000}) {
    std::string deep = R"({"id": 1, "execute": {"world": "w", "command": )";
    for (int i = 0; i < depth; ++i) deep += R"({"atomic":{"commands":[)";
    for (int i = 0; i < depth; ++i) deep += "]}}";
    const v1::Error error = socket.Ask(deep + "}}").error();
    EXPECT_EQ(error.code(), 3);
    EXPECT_THAT(error.message(),
                HasSubstr(depth == 2 ? "cannot be part of an atomic group" : "too deeply nested"));
  }
  EXPECT_THAT(socket.Ask(std::string(60'000, '[')), Has("error { code: 3 }"));
  EXPECT_THAT(socket.Ask(R"({"id": 7, "exceute": {}})", 7), Has("id: 7 error { code: 3 }"));
  EXPECT_THAT(socket.Ask(R"({"execute": {}})").error().message(), HasSubstr("needs an id"));
  EXPECT_THAT(socket.Ask(kNod), Has("execute { outcome { accepted: true } }"));
}

TEST_F(PlayersTest, OnlyAllowedPagesMayCall) {
  const auto call = [&](std::string_view method, const std::string& origin) {
    Headers headers = Bearer(ann_token_);
    headers["origin"] = origin;
    return WebCall(web_, method, "/v1/GetForecast", headers, R"({"world": "w", "entity": "a"})");
  };
  for (const char* method : {"OPTIONS", "POST"}) {
    const WebResponse allowed = call(method, "http://localhost:5173");
    EXPECT_EQ(allowed.status, 200);
    EXPECT_EQ(allowed.headers.at("access-control-allow-origin"), "http://localhost:5173");
    for (const char* origin :
         {"http://localhost.example", "http://localhost:1.example", "https://localhost", "null"}) {
      const WebResponse refused = call(method, origin);
      EXPECT_EQ(refused.status, 403) << origin;
      EXPECT_FALSE(refused.headers.contains("access-control-allow-origin"));
    }
  }
  EXPECT_ANY_THROW(WebSocket(web_, {{"origin", "https://game.example"}}));
  EXPECT_EQ(up_.Metric("arbiter_refused_origins_total"), 9);
  EXPECT_EQ(WebCall(web_, "GET", "/v1/Execute", {}).status, 405);
  EXPECT_EQ(WebCall(web_, "POST", "/v1/Exec", {}).status, 404);
  EXPECT_EQ(WebCall(web_, "POST", "/v1/Execute", {{"cookie", std::string(40'000, 'x')}}).status,
            431);
  EXPECT_THAT(RunToEnd({"arbiter", "up", "--allowed-origins", "game.example"}),
              testing::FieldsAre(2, HasSubstr("is not an origin")));
}

TEST_F(PlayersTest, AGatewayThatStopsTellsItsWebSockets) {
  WebSocket socket(web_, Bearer(ann_token_));
  ASSERT_THAT(socket.Ask(kWatch, 2), Has("watch {}"));
  up_.process().Signal(SIGTERM);
  EXPECT_THAT(Last(socket), Has("error { code: 14 }"));
  EXPECT_EQ(up_.process().Wait(), 0);
}

class SlowPlayersTest : public PlayersTest {
 protected:
  SlowPlayersTest() : PlayersTest({"--player-rate", "1"}) {}
};

TEST_F(SlowPlayersTest, ASubjectPastItsRateIsRefusedOnEveryTransportAndThenCutOff) {
  const auto nod = [](const Caller& caller, std::string_view entity) {
    return caller.Execute("w", absl::StrCat("activate { entity: '", entity, "' ability: 'Nod' }"))
        .status();
  };
  EXPECT_TRUE(Eventually([&] { return absl::IsResourceExhausted(nod(ann_, "a")); }));
  EXPECT_THAT(nod(bob_, "b"), Succeeds());
  WebResponse response;
  EXPECT_TRUE(Eventually([&] {
    return (response = WebCall(web_, "POST", "/v1/Execute", Bearer(ann_token_), "{}")).status ==
           429;
  }));
  EXPECT_THAT(response.body,
              AllOf(HasSubstr("limit of 1 requests a second"), HasSubstr("retryAfterMs")));
  EXPECT_EQ(response.headers["retry-after"], "1");

  WebSocket socket(web_, Bearer(ann_token_));
  v1::SessionResponse reply = socket.Ask(kNod);
  for (int sent = 0; reply.id() != 0 && sent < 5000; ++sent) reply = socket.Ask(kNod);
  EXPECT_THAT(reply.error().message(), HasSubstr("kept sending past its limit"));
  EXPECT_EQ(up_.Metric(R"(arbiter_requests_total{code="RESOURCE_EXHAUSTED",method="Execute"})"), 0);
}

TEST_F(SlowPlayersTest, ASubjectHasOnlySoManyStreams) {
  std::deque<WebSocket> sockets;
  for (int i = 0; i < 32; ++i)
    ASSERT_THAT(sockets.emplace_back(web_).Ask(Renewal(ann_token_)), Has("authenticate {}"));
  EXPECT_THAT(WebSocket(web_).Ask(Renewal(ann_token_)).error().message(),
              HasSubstr("32 sessions and watches"));
  sockets.clear();
  EXPECT_TRUE(
      Eventually([&] { return WebSocket(web_).Ask(Renewal(ann_token_)).has_authenticate(); }));
}

}  // namespace
}  // namespace arbiter::test
