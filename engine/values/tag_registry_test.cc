#include "engine/values/tag_registry.h"

#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

TEST(TagRegistry, DeclaresParentsAndKeepsTheFirstSpelling) {
  TagRegistry tags;
  const TagId stunned = *tags.Declare("State.Stunned");
  EXPECT_EQ(*tags.Declare("STATE.stunned"), stunned);
  EXPECT_EQ(tags.Name(*tags.Declare("state.Dead")), "State.Dead");
  EXPECT_EQ(tags.size(), 3);
  EXPECT_EQ(tags.Parent(stunned), tags.Find("sTaTe"));
}

TEST(TagRegistry, MatchesUpwardsByWholeSegment) {
  TagRegistry tags;
  const TagId longer = *tags.Declare("A.Bc");
  const TagId shorter = *tags.Declare("A.B");
  const TagId parent = *tags.Find("A");
  EXPECT_TRUE(tags.Matches(shorter, parent));
  EXPECT_FALSE(tags.Matches(parent, shorter));
  EXPECT_FALSE(tags.Matches(longer, shorter));
}

TEST(TagRegistry, RefusesWhatIsNotATagAndDeclaresNoPartOfIt) {
  TagRegistry tags;
  for (const char* name : {"", "A..B", "A.", ".A", "A, B", "A. B", "A.\"B\"", "A.\nB"}) {
    EXPECT_FALSE(tags.Declare(name).ok()) << name;
  }
  EXPECT_EQ(tags.size(), 0);
  EXPECT_TRUE(tags.Declare("Input.Core_1.2").ok());
  EXPECT_TRUE(tags.Declare("状態.気絶").ok());
}

}  // namespace
}  // namespace arbiter::engine
