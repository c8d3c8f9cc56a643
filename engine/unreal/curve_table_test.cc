#include "engine/unreal/curve_table.h"

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using testing::HasSubstr;

constexpr std::string_view kClean = "Bolt(1=10 2.5=0.5) Hero.Armor(1=3) ";

std::string Read(std::string_view text, std::string_view file = "t.csv") {
  Diagnostics diagnostics;
  std::string curves;
  for (const ImportedCurve& curve : ReadCurveTable(file, text, diagnostics)) {
    absl::StrAppend(&curves, curve.name, "(");
    for (const Curve::Key& key : curve.keys)
      absl::StrAppend(&curves, key.input, "=", key.value, " ");
    curves.back() = ')';
    curves += " ";
  }
  return diagnostics.empty() ? curves : diagnostics.ToString();
}

TEST(CurveTable, AShortRowHasFewerKeys) {
  EXPECT_EQ(Read("---,1.000000,2.5\nBolt,10,0.5\nHero.Armor,3"), kClean);
}

TEST(CurveTable, ReadsTheSameHoweverASpreadsheetSavesIt) {
  EXPECT_EQ(Read("\uFEFF,1,2.5\r\n\"Bolt\",\"10\", 0.5\r\n\r\n,,\r\nHero.Armor,3,\r\n"), kClean);
  EXPECT_EQ(Read("---,1,2.5\rBolt,10,0.5\rHero.Armor,3\r"), kClean);
  EXPECT_EQ(Read("Fire &amp; ice,1,2.5\nBolt,10,0.5\nHero.Armor,3"), kClean);
  EXPECT_EQ(Read("---,1,,2.5\nBolt,10,,0.5\nHero.Armor,3"), kClean);
  EXPECT_EQ(Read("Name;0,5\nBolt;1,5"), "Bolt(0.5=1.5) ");
  EXPECT_EQ(Read("Name;1;2,5\nBolt;10;0,5\nHero.Armor;3;\n"), kClean);
  EXPECT_EQ(Read("Name\t1\t2.5\nBolt\t10\t0.5\nHero.Armor\t3\n"), kClean);
  EXPECT_EQ(Read("Spell curves,,\n\n---,1,2.5\nBolt,10,0.5\nHero.Armor,3\n"), kClean);
}

TEST(CurveTable, ReadsJson) {
  EXPECT_EQ(Read(R"([{"Name": "Bolt", "1": 10, "2.5": 0.5}, {"Name": " Hero.Armor ", "1": 3}])",
                 "t.json"),
            kClean);
  EXPECT_THAT(Read(R"({"Bolt": 1})", "t.json"), HasSubstr("expected a list of objects"));
}

TEST(CurveTable, DoesNotGuess) {
  EXPECT_THAT(Read("Name;1\nBolt;1.500\n"),
              HasSubstr("t.csv:2:1: \"1.500\" may have a decimal mark or a thousands separator"));
  EXPECT_THAT(Read("---,1\nBolt,\"1,500\"\n"),
              HasSubstr("expected a plain number, but found \"1,500\""));
  EXPECT_THAT(Read("---,1\nBolt,0,5\n"),
              HasSubstr("this row has 2 values, and the header has 1 keys"));
  EXPECT_THAT(Read("Name;1;2\nBolt;0.5;1,500\n"), HasSubstr("\"1,500\" may have a decimal mark"));
  EXPECT_THAT(Read("Name\t1\t2\nBolt\t0,5\t1.500\n"),
              HasSubstr("\"1.500\" may have a decimal mark"));
  EXPECT_THAT(Read("Level,1\nHeal,1\n\nLevel,10\nBolt,1"),
              HasSubstr("t.csv:4:1: this row looks like a second header"));
  EXPECT_THAT(Read("---,1\nBolt,inf\n"), HasSubstr("expected a plain number"));
  EXPECT_THAT(Read("---,BaseValue\nSet.Health,1\n"),
              HasSubstr("t.csv:1:1: expected a plain number, but found \"BaseValue\""));
  EXPECT_THAT(Read(""), HasSubstr("has no header row"));
}

}  // namespace
}  // namespace arbiter::engine
