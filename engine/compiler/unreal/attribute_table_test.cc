#include "engine/compiler/unreal/attribute_table.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using testing::HasSubstr;

constexpr std::string_view kClean = "Vitals/Health 100 0 1; Vitals/Speed 2.5 - -; ";

std::string Read(std::string_view text, std::string_view file = "t.csv") {
  Diagnostics diagnostics;
  std::string out;
  const auto shown = [](std::optional<double> bound) { return bound ? absl::StrCat(*bound) : "-"; };
  for (const ImportedAttribute& row : ReadAttributeTable(file, text, diagnostics))
    absl::StrAppend(&out, row.set, "/", row.name, " ", row.base, " ", shown(row.min), " ",
                    shown(row.max), "; ");
  return diagnostics.empty() ? out : diagnostics.ToString();
}

TEST(AttributeTable, ReadsTheSameHoweverItIsSaved) {
  EXPECT_EQ(Read(R"(---,BaseValue,MinValue,MaxValue,DerivedAttributeInfo,bCanStack
Vitals.Health,"100.000000","0.000000","1.000000","","False"
Vitals.Speed,"2.500000",,,"","False"
)"),
            kClean);
  EXPECT_EQ(Read("\uFEFFHeroes, at level 1;;;\r\n;;;\r\nName;max value; BaseValue ;MINVALUE\r\n"
                 "Vitals.Health;1;100;0\r\n\r\nVitals.Speed;;2,5;\r\n"),
            kClean);
  EXPECT_EQ(Read("BaseValue,---\n2.5,Vitals.Speed"), "Vitals/Speed 2.5 - -; ");
  EXPECT_EQ(
      Read(
          R"([{"Name": "Vitals.Health", "BaseValue": 100, "MinValue": 0, "MaxValue": 1, "bCanStack": false},
                     {"Name": "Vitals.Speed", "BaseValue": 2.5}])",
          "t.JSON"),
      kClean);
}

TEST(AttributeTable, DoesNotGuess) {
  EXPECT_THAT(Read("---,1,2\nBolt,1,2"), HasSubstr("does not start with a header row"));
  EXPECT_THAT(Read("A.B,1\n---,BaseValue\nA.C,1"), HasSubstr("does not start with a header row"));
  EXPECT_THAT(Read("---,BaseValue,Base Value\nA.B,1,2"), HasSubstr("two columns are headed"));
  EXPECT_THAT(Read("---,BaseValue\nHealth,1"),
              HasSubstr(R"(t.csv:2:1: expected a row named Set.Attribute, but found "Health")"));
  EXPECT_THAT(Read("---,BaseValue\nA.B,1,5"),
              HasSubstr("this row has 3 cells, and the header has 2"));
  EXPECT_THAT(Read("---,BaseValue,MinValue\nA.B,,5"), HasSubstr("this row has no BaseValue"));
  EXPECT_THAT(Read("---;BaseValue\nA.B;1.500"), HasSubstr("or a thousands separator"));
  EXPECT_THAT(Read("---,BaseValue,MinValue\nA.B,1,low"), HasSubstr("t.csv:2:7: expected a plain"));
  EXPECT_THAT(Read("---,BaseValue\nA.B,1\nTotal,1"),
              HasSubstr(R"(t.csv:3:1: the row "Total" is no attribute)"));
  EXPECT_THAT(Read("---,BaseValue\nA.B,1\n\nName,MinValue,BaseValue\nA.C,0,1"),
              HasSubstr("t.csv:4:1: this row looks like a second header"));
  EXPECT_THAT(Read("{}", "t.json"), HasSubstr("expected a list of objects"));
  EXPECT_THAT(Read("", "t.xlsx"), HasSubstr("must be .csv or .json"));
}

}  // namespace
}  // namespace arbiter::engine
