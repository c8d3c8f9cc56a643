#include "protos/writer/writer.h"

#include <cstddef>
#include <string>

#include "arbiter/v1/event.writer.h"
#include "gtest/gtest.h"

namespace arbiter {
namespace {

TEST(WriterTest, WritesTheBytesOfTheSameMessage) {
  v1::Event event;
  event.set_time_us(-5);
  event.set_audience(v1::AUDIENCE_OWNER);
  event.mutable_cue()->set_tag("Cue.Hit");
  event.mutable_cue()->set_magnitude(-0.0);
  event.mutable_cue()->mutable_location();
  EXPECT_EQ(Encode<v1::Event>([](const Writer<v1::Event>& out) {
              out.set_time_us(-5);
              out.set_entity("");
              out.set_audience(v1::AUDIENCE_OWNER);
              const auto cue = out.cue();
              cue.set_tag("Cue.Hit");
              cue.set_level(0);
              cue.set_magnitude(-0.0);
              cue.location().set_x(0);
            }),
            event.SerializeAsString());
}

TEST(WriterTest, KeepsADefaultThatHasPresence) {
  v1::Value value;
  Build(value, [](const Writer<v1::Value>& out) { out.set_number(0); });
  EXPECT_TRUE(value.has_number());

  v1::SetClock clock;
  Build(clock, [](const Writer<v1::SetClock>& out) { out.set_paused(false); });
  EXPECT_TRUE(clock.has_paused());
}

TEST(WriterTest, WritesMaps) {
  v1::Entity entity;
  Build(entity, [](const Writer<v1::Entity>& out) {
    out.put_tags("", 0);
    out.put_tags("State.Dead", 2);
    out.put_attributes("Health", [](const auto& attribute) { attribute.set_base(7); });
  });
  EXPECT_EQ(entity.tags().at(""), 0);
  EXPECT_EQ(entity.tags().at("State.Dead"), 2);
  EXPECT_EQ(entity.attributes().at("Health").base(), 7);
}

TEST(WriterTest, NestsMessagesOfEveryLengthOfLength) {
  for (const size_t around : {128, 16'384, 2'097'152}) {
    for (size_t size = around - 12; size < around + 2; ++size) {
      const std::string text(size, 'x');
      v1::Event event;
      event.mutable_failure()->mutable_refusal()->set_message(text);
      ASSERT_EQ(Encode<v1::Event>([&](const Writer<v1::Event>& out) {
                  out.failure().refusal().set_message(text);
                }),
                event.SerializeAsString());
    }
  }
}

}  // namespace
}  // namespace arbiter
