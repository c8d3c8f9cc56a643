#include "engine/compiler/yaml/document.h"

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

std::string WarningsIn(std::string_view text) {
  Diagnostics diagnostics;
  Document::Parse("f.yaml", text, diagnostics);
  std::string all = diagnostics.empty() ? "" : "an error";
  for (const Diagnostic& warning : diagnostics.SortedWarnings()) all += warning.ToString();
  return all;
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
  for (const char* text :
       {"if: !dead true", "if: ! self.has(A)", "if: !self.has(A)", "if: !(a or b)", "if: ! 'a'",
        "if: !!dead and b", "if: !!self.has(A)", "if: &x ! a\nb: *x", "if: !\n  a", "{if: ! a}",
        "[! a]", "! a: true", "tags: ! [A]", "tags: !not\n  - A", "a: ! {b: 1}", "if: != 3"})
    EXPECT_THAT(ErrorsIn(text), HasSubstr("write \"not\"")) << text;
  EXPECT_EQ(ErrorsIn("a: '! a'\n'b': !!str 1\nc: |\n  ! a\nd: a != b\ne: &x \"!\"\nf: *x"), "");
}

TEST(Document, DoesNotLetAnAnchorSwallowAWord) {
  EXPECT_THAT(ErrorsIn("if: && a"), HasSubstr(R"(f.yaml:1:5: YAML takes "&&" for an anchor)"));
  EXPECT_THAT(ErrorsIn("value: &self.Health -1"), HasSubstr("for an anchor"));
  EXPECT_THAT(ErrorsIn("if: &self.Dead"), HasSubstr("for an anchor"));
  EXPECT_THAT(WarningsIn("value: &level -1"), HasSubstr(R"("&level" for an anchor)"));
  EXPECT_EQ(WarningsIn("a: &fire.base 1\nb: *fire.base\nc: &unused {d: 1}"), "");
  for (const char* text : {"if: & a", "value: *2", "value: * 2", "if: > 3", "a: @b", "a: `b`"})
    EXPECT_THAT(ErrorsIn(text), HasSubstr("needs quotes")) << text;
}

TEST(Document, SaysWhenACommentCutsAValueShort) {
  EXPECT_THAT(ErrorsIn("if: name == 'Door #1'"),
              HasSubstr(R"(f.yaml:1:5: YAML takes " #" for a comment)"));
  EXPECT_THAT(ErrorsIn("value: max(1, # 2)"), HasSubstr("for a comment"));
  EXPECT_THAT(WarningsIn("entity: orc #2"), HasSubstr(R"(reads only "orc")"));
  EXPECT_EQ(WarningsIn("a: 1 # One.\nb: it's  #two\nc: 'x #1'\nd: x#1\ne: f('(') # g\nf: 1 #"), "");
}

TEST(Document, RefusesAQuoteThatIsNeverClosed) {
  for (const char* text :
       {"a: \"b\nc: 1\n", "a: 'b\nc: 1\n", "a: \"b", "a: 'b''\n", "a: \"b\\\"\n", "a: &x 'b\n",
        "a: \"b\nc: d\"\n", "a: \"b\nc: \"d\"\ne: 1\n", "a: 'b\nc: 1  # It's so.\n"})
    EXPECT_EQ(ErrorsIn(text), "f.yaml:1:4: this quote is never closed") << text;
  EXPECT_EQ(ErrorsIn("a: {b: \"c}\nd: 1\n"), "f.yaml:1:8: this quote is never closed");
  EXPECT_EQ(ErrorsIn("a: 1\n\"b: 2\nc: 3\n"), "f.yaml:2:1: this quote is never closed");
  EXPECT_EQ(ErrorsIn("- a: 'b\n  c: d'\n"), "f.yaml:1:6: this quote is never closed");
  EXPECT_EQ(ErrorsIn("a: \"b\n  - c\"\nd:\n  'e''\n  - f'\ng: \"h\\\\\"\ni: it's\n"), "");
}

TEST(Document, NamesAMarkdownFenceAndUtf16AsTheCause) {
  EXPECT_THAT(ErrorsIn("Here it is:\n```yaml\na: 1\n```\n"),
              HasSubstr("f.yaml:2:1: this line is a Markdown code fence"));
  EXPECT_EQ(ErrorsIn("a: |\n  ```\n"), "");
  EXPECT_THAT(ErrorsIn(std::string_view("a\0:\0 \0b\0", 8)),
              HasSubstr("UTF-16 with no byte order mark"));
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
