#include "services/gateway/watch/move_json.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "gmock/gmock.h"
#include "google/protobuf/json/json.h"
#include "gtest/gtest.h"
#include "services/gateway/watch/shared_event.h"
#include "services/runtime/json.h"

namespace arbiter::gateway {
namespace {

v1::WatchResponse With(std::string_view event) {
  return test::Parse<v1::WatchResponse>(absl::StrCat("events {", event, "}"));
}

TEST(MoveJson, IsWhatTheLibraryPrints) {
  for (const char* event : {"moved {}", "entity: 'a b:1' moved { y: -2.5 }",
                            "time_us: 17 request_id: 'f00' entity: 'e' audience: AUDIENCE_EVERYONE "
                            "moved { x: 1 y: 0.1 z: 3 }"})
    EXPECT_EQ(MoveToJson(With(event)), ToJson(With(event)).value());
}

TEST(MoveJson, KeepsEveryBitOfACoordinate) {
  const v1::WatchResponse message = With("moved { x: 12.345678329467773 y: -1e-300 z: 1e15 }");
  v1::WatchResponse read;
  ASSERT_TRUE(
      google::protobuf::json::JsonStringToMessage(MoveToJson(message).value_or(""), &read).ok());
  EXPECT_EQ(read.SerializeAsString(), message.SerializeAsString());
}

TEST(MoveJson, ACompactMoveHasItsExactCoordinates) {
  for (const char* entity : {"plain", "é"}) {
    v1::Event event = With("moved { x: 1234567.125 y: 4294967296 }").events(0);
    event.set_entity(entity);
    EXPECT_THAT(ChunkOf(event, Form::kCompact)->json(),
                testing::HasSubstr(R"("moved":{"x":1234567.125,"y":4294967296})"));
  }
}

TEST(MoveJson, LeavesTheRestToTheLibrary) {
  for (const char* event : {"turned { x: 1 }", R"(entity: 'a"b' moved {})", "entity: 'é' moved {}",
                            R"(request_id: '\\' moved {})", "moved {} } events { moved {}"})
    EXPECT_EQ(MoveToJson(With(event)), std::nullopt) << event;
}

TEST(MoveJson, KnowsEveryFieldThatAMoveCanHave) {
  const google::protobuf::Descriptor& event = *v1::Event::descriptor();
  // The fifth is `moved_to`, which takes the place of `moved`.
  EXPECT_EQ(event.field_count() - event.FindOneofByName("kind")->field_count(), 5);
  EXPECT_EQ(v1::Position::descriptor()->field_count(), 3);
}

}  // namespace
}  // namespace arbiter::gateway
