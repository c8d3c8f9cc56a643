#include "engine/document/document.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using testing::HasSubstr;

std::string ErrorsIn(std::string_view text) {
  Diagnostics diagnostics;
  Document::Parse("f.yaml", text, diagnostics);
  return diagnostics.ToString();
}

TEST(Document, RefusesADuplicateKey) {
  EXPECT_EQ(ErrorsIn("a: 1\nb: 2\na: 3\n"),
            "f.yaml:3:1: duplicate key \"a\"; the first is on line 1");
}

TEST(Document, RefusesASecondDocumentButNotAMarker) {
  EXPECT_EQ(ErrorsIn("a: 1\n---\nb: 2\n"),
            "f.yaml:3:1: a second document starts here; give it its own file");
  EXPECT_EQ(ErrorsIn("---\na: 1\n---\n"), "");
}

TEST(Document, SaysThatAFormulaWithACommaNeedsQuotes) {
  EXPECT_THAT(ErrorsIn("a: {value: max(1, 2)}"),
              HasSubstr("f.yaml:1:12: \"max(1\" has no closing bracket; inside {} or [], a formula "
                        "with a comma needs quotes"));
  EXPECT_EQ(ErrorsIn("a: {value: \"max(1, 2)\"}\nb: max(1, 2)"), "");
}

TEST(Document, ReadsJsonsEscapesOfAnyCharacter) {
  Diagnostics diagnostics;
  const auto document =
      Document::Parse("f.json", R"("\u00c9 \ud83d\uDD25 \\ud83d\\udd25")", diagnostics);
  ASSERT_EQ(diagnostics.ToString(), "");
  EXPECT_EQ(document->root().text, R"(É 🔥 \ud83d\udd25)");
}

TEST(Document, NamesTabsAsTheCause) { EXPECT_THAT(ErrorsIn("a:\n\tb: 1\n"), HasSubstr("tabs")); }

TEST(Document, NamesANoBreakSpaceAsTheCause) {
  EXPECT_THAT(ErrorsIn("a:\n  b:\u00A01\n  c: 2\n"), HasSubstr("line 2 has a no-break space"));
}

TEST(Document, TakesEveryKindOfLineEnd) {
  EXPECT_THAT(ErrorsIn("a: 1\rb: 2\r\na: 3\n"), HasSubstr("f.yaml:3:1: duplicate key"));
}

TEST(Document, RefusesTextThatIsNotUnicode) {
  EXPECT_THAT(ErrorsIn(R"(a: "b\_c")"), HasSubstr("f.yaml:1:4: this text is not valid Unicode"));
}

TEST(Document, DoesNotLetYamlSwallowANegation) {
  EXPECT_THAT(ErrorsIn("if: !dead true"), HasSubstr("write \"not\""));
}

TEST(Document, RefusesAliasesThatExpandWithoutBound) {
  std::string text = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 30; ++i)
    absl::StrAppend(&text, "a", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, ", *a", i - 1, "]\n");
  EXPECT_THAT(ErrorsIn(text), HasSubstr("counting what aliases repeat"));
  EXPECT_THAT(ErrorsIn("a: &a [*a]"), HasSubstr("contains itself"));
}

TEST(Document, RefusesDeepNesting) {
  for (const size_t depth : {200, 20'000}) {
    EXPECT_THAT(ErrorsIn(std::string(depth, '[') + std::string(depth, ']')),
                HasSubstr("nested more than 100 deep"));
  }
}

TEST(Document, EndsOnAStrayComma) {
  EXPECT_THAT(ErrorsIn("{a: 1},"), HasSubstr("stray character"));
}

TEST(Document, ReadsMarksLineEndsAndMergeKeys) {
  Diagnostics diagnostics;
  const auto document = Document::Parse(
      "f.yaml", "\uFEFFa: &a {x: 1, y: No}\r\nb:\r\n  <<: *a\r\n  x: 2\r\n", diagnostics);
  ASSERT_EQ(diagnostics.ToString(), "");
  EXPECT_EQ(document->root().Find("b")->Find("x")->text, "2");
  EXPECT_EQ(document->root().Find("b")->Find("y")->text, "No");
}

TEST(Document, CountsColumnsInCharacters) {
  EXPECT_THAT(ErrorsIn("{名前: 1, 名前: 2}"), HasSubstr("f.yaml:1:9: duplicate key"));
}

}  // namespace
}  // namespace arbiter::engine
