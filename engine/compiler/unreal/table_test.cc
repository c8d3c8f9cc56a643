#include "engine/compiler/unreal/table.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

std::string Read(std::string_view text) {
  Diagnostics diagnostics;
  std::string out;
  for (const Table::Row& row : ReadTable("t.csv", text, diagnostics).rows)
    absl::StrAppend(&out, row.where.line, "[", absl::StrJoin(row.cells, "|"), "]");
  return diagnostics.empty() ? out : diagnostics.ToString();
}

TEST(Table, QuotesHoldSeparatorsLinesAndQuotes) {
  EXPECT_EQ(Read("a,\"b, \"\"c\"\"\nd\",\"\",e\\\nf,g"), "1[a|b, \"c\"\nd||e\\]3[f|g]");
  EXPECT_THAT(Read("a,b\nc,\"d\ne,f"),
              testing::HasSubstr("t.csv:2:3: a quote in this row is not closed"));
}

TEST(Table, AQuoteIsNotClosedByTheNextRowsOpeningOne) {
  EXPECT_THAT(Read("a,\"b\nc,\"d\"\ne,f"),
              testing::StartsWith("t.csv:1:3: this cell's quote is not closed"));
}

TEST(Table, KnowsWhereEachCellStarts) {
  Diagnostics diagnostics;
  const Table table = ReadTable("t.csv", "名前, \"a\"\",\",\"b\nc\",d", diagnostics);
  std::string places;
  for (size_t i = 0; i < 4; ++i) places += table.rows.at(0).PlaceOf(i).ToString() + " ";
  EXPECT_EQ(places, "t.csv:1:1 t.csv:1:5 t.csv:1:12 t.csv:2:4 ");
}

TEST(Table, AQuoteWithinACellIsText) {
  EXPECT_EQ(Read("A,a 5\" blade\nB,none\nC,a 6\" blade"),
            "1[A|a 5\" blade]2[B|none]3[C|a 6\" blade]");
}

TEST(Table, ATitleDoesNotChooseTheSeparator) {
  EXPECT_EQ(Read("Fire; ice\nName,1\nBolt,2"), "1[Fire; ice]2[Name|1]3[Bolt|2]");
  EXPECT_EQ(Read("Fire, ice;\nName;0,5\nBolt;2,5"), "1[Fire, ice]2[Name|0,5]3[Bolt|2,5]");
}

TEST(Table, SkipsCommentsThatASpreadsheetHasQuoted) {
  EXPECT_EQ(Read("// 5\" \n\"// a, b\",\nName,1"), "3[Name|1]");
}

}  // namespace
}  // namespace arbiter::engine
