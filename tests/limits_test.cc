// What docs/reference/limits.md promises can be reached, and what lies past it is refused with its
// cause.

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;
using Results = google::protobuf::RepeatedPtrField<v1::ExecuteBatchesResponse::Result>;

class LimitsTest : public testing::Test {
 protected:
  absl::Status Publish(const std::string& text) const {
    auto request = Parse<v1::PublishPackRequest>("name: 'game' files { path: 'pack.yaml' }");
    request.mutable_files(0)->set_text(text);
    return caller_.Call(&Stub::PublishPack, Text(request)).status();
  }

  void Create(const std::string& pack) const {
    CHECK_OK(Publish(pack));
    CHECK_OK(caller_.Call(&Stub::CreateWorld, "world: 'w' pack: 'game' clock: CLOCK_MANUAL"));
  }

  // Sends one batch. `command` may have $0 for a number that counts up from `first`.
  absl::StatusOr<Results> Batch(std::string_view command, int count, int first = 0) const {
    v1::ExecuteBatchesRequest request;
    for (int i = first; i < first + count; ++i) {
      request.add_requests()->set_world("w");
      *request.mutable_requests()->rbegin()->mutable_command() =
          Parse<v1::Command>(absl::StrReplaceAll(command, {{"$0", absl::StrCat(i)}}));
    }
    const auto context = caller_.StreamContext();
    const auto stream = caller_.stub().ExecuteBatches(context.get());
    v1::ExecuteBatchesResponse response;
    stream->WriteLast(request, {});
    stream->Read(&response);
    ABSL_RETURN_IF_ERROR(client::FromGrpc(stream->Finish()));
    return response.results();
  }

  static int64_t Accepted(const Results& results) {
    return absl::c_count_if(results,
                            [](const auto& result) { return result.outcome().accepted(); });
  }

  std::filesystem::path data_ = NewFolder();
  Service up_ = Service::Up(data_, {"--request-timeout=10s"});
  Caller caller_{up_.address(), Token("admin", data_)};
};

TEST_F(LimitsTest, AWorldTakesAHundredThousandEntitiesAndABatchTenThousandCommands) {
  Create("tags: [A]");
  EXPECT_THAT(Batch("spawn { entity: 'e$0' }", 10'001),
              FailsWith(StatusCode::kInvalidArgument, "10000"));
  for (int first = 0; first < 100'000; first += 10'000)
    ASSERT_EQ(Accepted(Batch("spawn { entity: 'e$0' }", 10'000, first).value()), 10'000);
  EXPECT_THAT(caller_.Execute("w", "spawn { entity: 'more' }").value(),
              Has("refusal { reason: REASON_LIMIT_REACHED }"));
}

TEST_F(LimitsTest, AnEntityTakesTenThousandEffects) {
  Create(
      R"yaml(
tags: [State.Buffed, Cue.Glow]
attribute_sets: {S: {Power: 0, Ended: 0}}
effects:
  Buff:
    duration: 1h
    modifiers: [{attribute: Power, value: 1}]
    grants_tags: [State.Buffed]
    cues: [Cue.Glow]
    on_end: [change: {attribute: Ended, by: 1}]
)yaml");
  caller_.Execute("w", "spawn { entity: 'hero' attribute_sets: 'S' }").value();
  constexpr std::string_view kBuff = "apply { effect: 'Buff' target: 'hero' }";
  for (int i = 0; i < 20; ++i) ASSERT_EQ(Accepted(Batch(kBuff, 500).value()), 500);
  EXPECT_THAT(caller_.Execute("w", kBuff).value(), Has("refusal { reason: REASON_LIMIT_REACHED }"));
  EXPECT_EQ(caller_.Number("w", "hero.Power"), 10'000);
  EXPECT_TRUE(caller_.Execute("w", "remove { effect: 'Buff' target: 'hero' }").value().accepted());
  EXPECT_THAT(caller_.Call(&Stub::GetEntity, "world: 'w' entity: 'hero'").value().entity(),
              testing::AllOf(testing::Property(&v1::Entity::effects_size, 0),
                             testing::Property(&v1::Entity::cues_size, 0),
                             testing::Property(&v1::Entity::tags_size, 0)));
  EXPECT_EQ(caller_.Number("w", "hero.Power"), 0);
  EXPECT_EQ(caller_.Number("w", "hero.Ended"), 10'000);
}

TEST_F(LimitsTest, APackTakesTenThousandAbilities) {
  std::string pack = "attribute_sets: {S: {Mana: 100000}}\nabilities:\n";
  for (int i = 1; i <= 10'000; ++i)
    absl::StrAppend(&pack, "  Spell", i, ": {cost: {Mana: ", i,
                    "}, cooldown: 5s, steps: [wait: 1s, change: {attribute: Mana, by: 1}]}\n");
  Create(pack);
  caller_
      .Execute("w",
               "spawn { entity: 'hero' attribute_sets: 'S' abilities { ability: 'Spell10000' } }")
      .value();
  caller_.Execute("w", "activate { entity: 'hero' ability: 'Spell10000' }").value();
  EXPECT_EQ(caller_.Number("w", "hero.Mana"), 90'000);
}

TEST_F(LimitsTest, APackThatWouldNotFitInAGatewayIsRefused) {
  std::string abilities = "abilities:\n";
  for (int i = 0; i <= 100'000; ++i) absl::StrAppend(&abilities, "  A", i, ": {}\n");
  EXPECT_THAT(Publish(abilities), FailsWith(StatusCode::kInvalidArgument, "100,000 abilities"));
  std::string tags = "tags:\n";
  for (int i = 0; i < 1'000'000; ++i) tags += "- A\n";
  EXPECT_THAT(Publish(tags), FailsWith(StatusCode::kInvalidArgument, "1,000,000 values"));
}

TEST_F(LimitsTest, AMessageWithTooManyValuesIsRefusedInEveryEncodingAndOthersKeepTheirOrder) {
  Create("tags: [A]");
  v1::SessionRequest request;
  request.set_id(7);
  std::string json = R"({"id": 7, "evaluate": {"formulas": ["")";
  for (int i = 0; i <= 1'000'000; ++i) {
    request.mutable_evaluate()->add_formulas("1");
    json += R"(, "1")";
  }
  v1::EvaluateResponse unused;
  EXPECT_THAT(client::FromGrpc(caller_.stub().Evaluate(caller_.StreamContext().get(),
                                                       request.evaluate(), &unused)),
              FailsWith(StatusCode::kInvalidArgument, "1000000 values"));
  const Headers admin = Bearer(Token("admin", data_));
  EXPECT_THAT(WebSocket(up_.web_address(), admin, /*binary=*/true)
                  .Ask(request.SerializeAsString(), 7)
                  .error()
                  .message(),
              testing::HasSubstr("1000000 values"));
  WebSocket socket(up_.web_address(), admin);
  EXPECT_THAT(socket.Ask(json + "]}}", 7).error().message(), testing::HasSubstr("1000000 values"));

  socket.Send(
      absl::StrCat(R"({"id": 1, "execute": {"world": "w", "command": {"spawn": {"entity": "e"}}}})",
                   std::string(3'000'000, ' ')));
  EXPECT_THAT(socket.Ask(R"({"id": 2, "getEntity": {"world": "w", "entity": "e"}})", 2),
              Has("get_entity { entity { id: 'e' } }"));
}

TEST_F(LimitsTest, AliasesAndNestingWithoutBoundAreRefused) {
  std::string laughs = "tags:\n- &a0 [A, A]\n";
  for (int i = 1; i < 64; ++i)
    absl::SubstituteAndAppend(&laughs, "- &a$0 [*a$1, *a$1]\n", i, i - 1);
  EXPECT_THAT(Publish(laughs), FailsWith(StatusCode::kInvalidArgument, "aliases"));
  EXPECT_THAT(Publish("tags: " + std::string(100'000, '[')),
              FailsWith(StatusCode::kInvalidArgument, "nested"));

  const std::string deep = absl::StrCat(std::string(4000, '('), "1", std::string(4000, ')'));
  EXPECT_THAT(Publish(absl::StrCat("attribute_sets: {S: {A: '", deep, "'}}")),
              FailsWith(StatusCode::kInvalidArgument, "deep"));
  Create("tags: [A]");
  EXPECT_THAT(caller_.Call(&Stub::Evaluate, "world: 'w' formulas: '" + deep + "'")
                  .value()
                  .values(0)
                  .error(),
              testing::HasSubstr("deep"));
}

}  // namespace
}  // namespace arbiter::test
