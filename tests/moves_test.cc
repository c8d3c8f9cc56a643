// Moves between worlds, through real processes that are killed on the way.

#include <algorithm>
#include <csignal>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "arbiter/internal/resolver.grpc.pb.h"
#include "clients/cpp/commands.h"
#include "common/testing/protos.h"
#include "engine/host/archive_file.h"
#include "gmock/gmock.h"
#include "grpcpp/create_channel.h"
#include "gtest/gtest.h"
#include "services/auth/jwt/tokens.h"
#include "services/store/store.h"
#include "services/testing/jobs.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/redis_server.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;

constexpr std::string_view kPack = R"(
attribute_sets: {Life: {Health: 100}}
effects:
  Haste: {duration: 1h}
  Rested: {duration: 1h, offline: pause}
  Fleeting: {duration: 1h, offline: end}
items: {Gold: {stack: 99}}
containers: {Bag: {slots: 1}}
archetypes:
  Hero: {attribute_sets: [Life], effects: [Haste, Rested, Fleeting], containers: [Bag], items: [{item: Gold, count: 7}]}
)";

// Speaks to one resolver as a gateway does, one operation at a time.
internal::OperationResult Ask(const Service& resolver, std::string_view world,
                              const internal::Operation& operation) {
  grpc::ClientContext context;
  context.AddMetadata("authorization",
                      "Bearer " + auth::Key::FromSecret(kSecret)->Sign(
                                      {auth::Role::kGateway, "test"}, std::chrono::hours(1)));
  const auto stub = internal::ResolverService::NewStub(
      grpc::CreateChannel(resolver.address(), grpc::InsecureChannelCredentials()));
  const auto stream = stub->Resolve(&context);
  internal::ResolveRequest request;
  request.add_jobs()->set_world(world);
  AddFramed(operation, *request.mutable_jobs(0)->mutable_operations());
  internal::ResolveResponse response;
  CHECK(Eventually([&] {
    return stream->Write(request) && stream->Read(&response) &&
           !response.results(0).results().empty();
  }));
  context.TryCancel();
  stream->Finish();
  return ResultsOf(response.results(0)).at(0);
}

class MovesTest : public testing::Test {
 protected:
  MovesTest() {
    CHECK_NE(store::PartitionOf("town", 64), store::PartitionOf("cave", 64));
    StartResolver();
    StartGateway();
    auto publish = Parse<v1::PublishPackRequest>("name: 'game' files { path: 'pack.yaml' }");
    publish.mutable_files(0)->set_text(kPack);
    admin_->Call(&Stub::PublishPack, Text(publish)).value();
    for (const char* world : {"town", "cave"}) Create(world);
    admin_
        ->Execute("town",
                  "spawn { entity: 'hero' archetype: 'Hero' player: 'ann' position { x: 1 } }")
        .value();
  }

  void StartResolver() { resolver_ = Service::Resolver(redis_, {"--lease=500ms"}); }
  void StartGateway() {
    gateway_ = Service::Gateway(redis_, resolver_->address());
    admin_.emplace(gateway_->address(), token_);
  }
  void Create(std::string_view world, std::string_view more = "") {
    admin_->Call(&Stub::CreateWorld, absl::StrCat("world: '", world, "' pack: 'game' ", more))
        .value();
  }

  v1::Completion CompletionOf(std::string_view world, std::string_view id) {
    absl::StatusOr<v1::GetRequestResponse> found;
    CHECK(Eventually([&] {
      found = admin_->Call(&Stub::GetRequest,
                           absl::StrCat("world: '", world, "' request_id: '", id, "'"));
      return found.ok() && found->outcome().has_completion();
    })) << found.status();
    return found->outcome().completion();
  }
  v1::Completion Move(std::string_view world, const v1::Command& command) {
    return CompletionOf(world, admin_->Execute(world, Text(command)).value().request_id());
  }
  void MakeCharacter() {
    CHECK_EQ(Move("town", client::Park("hero")).ending(), v1::ENDING_COMPLETED);
    CHECK_EQ(Move(client::HomeOf("hero"), client::Transfer("hero", "town")).ending(),
             v1::ENDING_COMPLETED);
  }

  absl::StatusOr<v1::GetEntityResponse> Hero(std::string_view world) {
    return admin_->Call(&Stub::GetEntity, absl::StrCat("world: '", world, "' entity: 'hero'"));
  }
  v1::LocateEntityResponse Locate() {
    return admin_->Call(&Stub::LocateEntity, "entity: 'hero'").value();
  }

  // By Redis' clock.
  int64_t EndOfHaste(std::string_view world) {
    const std::string file =
        admin_->Call(&Stub::Export, absl::StrCat("world: '", world, "'")).value().archive();
    std::string_view bytes = file;
    return engine::ReadArchive(bytes)->header().created_at_us() +
           Hero(world)->entity().effects(0).expires_at_us();
  }

  RedisServer redis_;
  const std::string token_ = Token("admin");
  std::optional<Service> resolver_;
  std::optional<Service> gateway_;
  std::optional<Caller> admin_;
};

// The number of stages that are done, and whether the destination refuses.
class KilledMoveTest : public MovesTest,
                       public testing::WithParamInterface<std::tuple<int, bool>> {};

TEST_P(KilledMoveTest, TheCharacterIsFoundOnceWithItsTimeLeft) {
  const auto [stages, refused] = GetParam();
  MakeCharacter();
  if (refused) admin_->Execute("cave", "spawn { entity: 'hero' }").value();
  const int64_t haste_ends = EndOfHaste("town");
  const int64_t rested_ends = Hero("town")->entity().effects(1).expires_at_us();
  const std::string cursor =
      Watcher(*admin_, refused ? "worlds: 'town'" : "worlds: 'cave'").Next().cursor();
  gateway_.reset();

  // With no gateway up, the test is the courier.
  const std::string id = std::string(29, '0') + "abc";
  const auto ask = [&](std::string_view world, const std::string& text) {
    return Ask(*resolver_, world, Parse<internal::Operation>(text));
  };
  const int64_t left_at =
      ask("town", "request_id { low: 0xabc } command { transfer { entity: 'hero' to: 'cave' } }")
          .outcome()
          .time_us();
  const internal::Operation::Arrive offer = ask("town", "get_move: '" + id + "'").offer();
  const std::string arrive = "arrive {" + Text(offer) + "}";
  internal::OperationResult::Answer answer;
  if (stages >= 2) answer = ask("cave", arrive).answer();
  if (stages >= 3 && !refused)
    ask("home:hero", "note_location { entity: 'hero' moves: 3 world: 'cave' character: '" +
                         offer.move().parcel().entities(0).character() + "' }");
  if (stages >= 4) ask("town", "decide { id: '" + id + "' " + Text(answer) + "}");
  if (stages >= 5) ask("cave", "forget_move: '" + id + "'");
  if (stages >= 6) ask("town", "close_move: '" + id + "'");
  resolver_->process().Stop(SIGKILL);
  StartResolver();
  StartGateway();

  const std::string there = refused ? "town" : "cave";
  EXPECT_THAT(Locate(), testing::AnyOf(Has("state: STATE_IN_TRANSIT world: 'town' to: 'cave'"),
                                       Has("state: STATE_IN_WORLD world: '" + there + "'")));
  EXPECT_THAT(CompletionOf("town", id),
              Has(refused ? "ending: ENDING_FAILED refusal { reason: REASON_ENTITY_EXISTS }"
                          : "ending: ENDING_COMPLETED"));
  // A copy of the offer that was held up changes nothing.
  if (refused) admin_->Execute("cave", "despawn { entity: 'hero' }").value();
  EXPECT_THAT(ask("cave", arrive), Has("error { code: 10 }"));

  EXPECT_THAT(Locate(), Has("state: STATE_IN_WORLD world: '" + there + "'"));
  for (const char* world : {"town", "cave", "home:hero"})
    EXPECT_EQ(Hero(world).ok(), world == there) << world;
  EXPECT_EQ(admin_->Number(there, "hero.items(Gold)"), 7);
  // Haste ends when it always would have, to within how well a resolver knows Redis' time.
  EXPECT_NEAR(EndOfHaste(there), haste_ends, 100'000);
  // Rested has exactly what it had on leaving.
  Watcher watcher(*admin_, absl::StrCat("worlds: '", there, "' cursors { key: '", there,
                                        "' value: '", cursor, "' }"));
  const std::vector<v1::Event> events = watcher.Until(&v1::Event::has_spawned);
  const int64_t arrived_at = std::ranges::find_if(events, &v1::Event::has_spawned)->time_us();
  EXPECT_EQ(Hero(there)->entity().effects(1).expires_at_us() - arrived_at, rested_ends - left_at);
  EXPECT_EQ(redis_.Key("*:moving"), "");
}

INSTANTIATE_TEST_SUITE_P(AfterEachStage, KilledMoveTest,
                         testing::Combine(testing::Range(1, 7), testing::Bool()));

TEST_F(MovesTest, ACharacterLogsOutAndInAndIsFoundMeanwhile) {
  EXPECT_THAT(admin_->Call(&Stub::LocateEntity, "entity: 'hero'"),
              FailsWith(StatusCode::kNotFound, "has no home"));
  ASSERT_THAT(Move("town", client::Park("hero")), Has("ending: ENDING_COMPLETED"));
  EXPECT_THAT(Locate(), Has("state: STATE_PARKED world: 'home:hero'"));
  EXPECT_THAT(admin_->Execute("town", "apply { effect: 'Haste' target: 'hero' }").value(),
              Has("refusal { reason: REASON_MISSING_ENTITY }"));
  EXPECT_THAT(Caller(gateway_->address(), PlayerToken("ann"))
                  .Execute("home:hero", "cancel { entity: 'hero' }"),
              FailsWith(StatusCode::kPermissionDenied, "no player can act"));
  const v1::Entity parked = Hero("home:hero")->entity();
  EXPECT_THAT(parked, Has("ties { offline: true character: true }"));
  ASSERT_EQ(parked.effects_size(), 2);
  EXPECT_EQ(parked.effects(1).rate(), 0);

  ASSERT_THAT(Move("home:hero", client::Transfer("hero", "cave", client::Point(5, 6))),
              Has("ending: ENDING_COMPLETED"));
  EXPECT_THAT(Locate(), Has("state: STATE_IN_WORLD world: 'cave'"));
  EXPECT_THAT(
      Hero("cave")->entity(),
      Has("position { x: 5 y: 6 } ties { player: 'ann' } effects { rate: 1 } effects { rate: 1 }"));
  EXPECT_FALSE(Hero("cave")->entity().ties().offline());
  EXPECT_THAT(Move("home:hero", client::Transfer("hero", "town")),
              Has("ending: ENDING_REFUSED refusal { reason: REASON_MISSING_ENTITY }"));

  EXPECT_THAT(admin_->Call(&Stub::DeleteWorld, "world: 'cave'"),
              FailsWith(StatusCode::kFailedPrecondition, "has the character \"hero\""));
  EXPECT_THAT(admin_->Call(&Stub::DeleteWorld, "world: 'cave' force: true"), Succeeds());
  EXPECT_THAT(Locate(), Has("state: STATE_GONE world: 'cave'"));
}

TEST_F(MovesTest, AnotherWithACharactersIdCannotTakeItsHome) {
  MakeCharacter();
  admin_->Execute("cave", "spawn { entity: 'hero' }").value();
  EXPECT_THAT(Move("cave", client::Park("hero")),
              Has("ending: ENDING_FAILED refusal { reason: REASON_ENTITY_EXISTS }"));
  EXPECT_THAT(Hero("cave"), Succeeds());
  EXPECT_THAT(Locate(), Has("world: 'town'"));
}

TEST_F(MovesTest, AWorldThatDoesNotExistRefusesAndLeavesNothingForGood) {
  EXPECT_THAT(Move("town", client::Transfer("hero", "void")),
              Has("ending: ENDING_FAILED refusal { reason: REASON_INVALID_TARGET }"));
  EXPECT_EQ(admin_->Number("town", "hero.items(Gold)"), 7);
  EXPECT_NE(redis_.Command({"TTL", redis_.Key("*:world:void")}), "-1");
  Create("void");
  EXPECT_THAT(Move("town", client::Transfer("hero", "void")), Has("ending: ENDING_COMPLETED"));
}

TEST_F(MovesTest, ADestinationThatCannotAnswerKeepsItInTransitAndItsSourceInPlace) {
  MakeCharacter();
  const std::string cave = redis_.Key("*:world:cave");
  redis_.Command({"HSET", cave, "e:1", "damaged"});
  resolver_.reset();
  StartResolver();
  StartGateway();
  const v1::Outcome outcome =
      admin_->Execute("town", Text(client::Transfer("hero", "cave")), "key").value();
  ASSERT_TRUE(Eventually([&] { return gateway_->Metric("arbiter_move_delays_total") >= 2; }));
  EXPECT_THAT(Locate(), Has("state: STATE_IN_TRANSIT world: 'town' to: 'cave'"));
  EXPECT_THAT(admin_->Execute("town", Text(client::Transfer("hero", "cave")), "key").value(),
              Has("accepted: true repeat: true"));
  EXPECT_THAT(admin_->Execute("town", "spawn { entity: 'hero' }").value(),
              Has("refusal { reason: REASON_ENTITY_EXISTS }"));
  EXPECT_THAT(admin_->Call(&Stub::DeleteWorld, "world: 'town' force: true"),
              FailsWith(StatusCode::kUnavailable, "has not settled"));

  redis_.Command({"HDEL", cave, "e:1"});
  EXPECT_THAT(CompletionOf("town", outcome.request_id()), Has("ending: ENDING_COMPLETED"));
  EXPECT_THAT(Locate(), Has("state: STATE_IN_WORLD world: 'cave'"));
}

TEST_F(MovesTest, AWorldThatExpiresParksItsCharactersFirst) {
  MakeCharacter();
  Create("raid", "expire_after { seconds: 10 }");
  ASSERT_THAT(Move("town", client::Transfer("hero", "raid")), Has("ending: ENDING_COMPLETED"));
  ASSERT_TRUE(Eventually(
      [&] { return absl::IsNotFound(admin_->Call(&Stub::GetWorld, "world: 'raid'").status()); }));
  EXPECT_THAT(Locate(), Has("state: STATE_PARKED"));
  EXPECT_EQ(admin_->Number("home:hero", "hero.items(Gold)"), 7);
}

TEST_F(MovesTest, AMoveNeedsATokenForBothWorldsAndASoundForm) {
  const Caller server(gateway_->address(), std::string(absl::StripAsciiWhitespace(OutputOf(
                                               {absl::StrCat("ARBITER_KEY=", kSecret), "arbiter",
                                                "token", "--role", "server", "--world", "town"}))));
  for (const v1::Command& command : {client::Transfer("hero", "cave"), client::Park("hero")})
    EXPECT_EQ(server.Execute("town", Text(command)).status().code(), StatusCode::kPermissionDenied);
  for (const auto& [command, error] : std::vector<std::pair<std::string, std::string>>{
           {"transfer { entity: 'hero' to: 'town' }", "the world that it is in"},
           {"transfer { entity: 'hero' to: 'home:hero' }", "only park fills"},
           {"transfer { entity: 'hero' }", "transfer.to"},
           {"transfer { entity: 'hero' to: 'cave' position { x: nan } }", "transfer.position"},
           {"atomic { commands { park { entity: 'hero' } } }",
            "cannot be part of an atomic group"}})
    EXPECT_THAT(admin_->Execute("town", command), FailsWith(StatusCode::kInvalidArgument, error));
}

}  // namespace

}  // namespace arbiter::test
