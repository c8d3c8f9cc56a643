#include "engine/compiler/unreal/curve_table.h"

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

// Empty if there is an error.
std::string Warnings(std::string_view text) {
  Diagnostics diagnostics;
  ReadCurveTable("t.csv", text, diagnostics);
  std::string warnings = "warnings:";
  for (const Diagnostic& warning : diagnostics.SortedWarnings()) warnings += warning.ToString();
  return diagnostics.empty() ? warnings : "";
}

TEST(CurveTable, SaysWhichRowItTookForTheHeader) {
  EXPECT_THAT(Read("Fireball,10,20,30\nHeal,5,40,60"),
              HasSubstr(R"(t.csv:1:1: this row was taken for the header, with the keys )"
                        R"("10, 20, 30", so there is no curve "Fireball")"));
  EXPECT_THAT(Read("Spells,2024\nBolt,1"), HasSubstr("taken for the header"));
  EXPECT_THAT(Read("Level,Bolt,Heal\n1,10,5"), HasSubstr("taken for the header"));
  EXPECT_THAT(Warnings("Spell,1,2,3\nHeal,5,40,60"), HasSubstr("taken for the header"));
  for (const std::string corner : {"", "---", "name", "RowName", "Level"})
    EXPECT_EQ(Warnings(corner + ",10,20\n\nBolt,1,2\n\nHeal,5,40\nHaste,1,2"), "warnings:");
}

TEST(CurveTable, SaysWhenARowMayBeATotalOrASecondHeader) {
  const std::string table = "---,1,2\nBolt,10,20\nHeal,5,40\n";
  for (const char* total : {"Total,15,60", "\nGRAND TOTAL:,15,60", "Sum,,60"})
    EXPECT_THAT(Read(table + total), HasSubstr("is the total of the rows above it")) << total;
  EXPECT_THAT(Read(table + ",15,60"), HasSubstr("t.csv:4:1: this row has no name"));
  EXPECT_THAT(Warnings(table + "Average,7.5,30"),
              HasSubstr(R"(t.csv:4:1: this row was taken for the curve "Average")"));
  EXPECT_EQ(Warnings(table + "// Total,15,60\nTotalDamage,15,60"), "warnings:");

  EXPECT_THAT(Read(table + "\nLevel,5,10\nOrc,7,9"), HasSubstr("looks like a second header"));
  EXPECT_THAT(Read(table + "Monsters\nOrc,7,9"), HasSubstr("start a note or a title with //"));
  EXPECT_THAT(Warnings(table + "Level,5,10\nOrc,7,9"), HasSubstr("If it is a second header"));
  EXPECT_THAT(Warnings(table + ",,\nMonsters,1,10\nOrc,7,9"),
              HasSubstr(R"(t.csv:5:1: this row was taken for the curve "Monsters")"));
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
              HasSubstr("t.csv:2:6: \"1.500\" may have a decimal mark or a thousands separator"));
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
              HasSubstr("t.csv:1:5: expected a plain number, but found \"BaseValue\""));
  EXPECT_THAT(Read(""), HasSubstr("has no header row"));
}

}  // namespace
}  // namespace arbiter::engine
