#include "engine/compiler/unreal/tag_file.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

std::string Read(std::string_view file, std::string_view text) {
  Diagnostics diagnostics;
  std::string names;
  for (const ImportedTag& tag : ReadTagFile(file, text, diagnostics))
    absl::StrAppend(&names, tag.name, tag.new_name ? ">" + *tag.new_name : "", " ");
  return diagnostics.empty() ? names : diagnostics.ToString();
}

TEST(TagFile, ReadsOnlyDeclarationsAndRedirectsFromTheMainFile) {
  EXPECT_EQ(Read("Default.ini", R"ini(;METADATA=(Diff=true)
[/Script/GameplayTags.GameplayTagsSettings]
InvalidTagCharacters="\"\',"
+GameplayTagRedirects=(OldTagName="Old",NewTagName="New")
+CommonlyReplicatedTags=Not.Declared
;+GameplayTagList=(Tag="Commented.Out",DevComment="")
+GameplayTagList=(DevComment="say \"no\",Tag=\"Decoy\")",Tag="Spell.Frost")
+GameplayTagList=(Tag="Gone",DevComment="")
-GameplayTagList=(Tag="gone",DevComment="")
+GameplayTagList=(Tag="Slot.1",DevComment="槽"))ini"),
            "Old>New Spell.Frost Slot.1 ");
}

TEST(TagFile, ReadsAListAsWindowsSavesIt) {
  EXPECT_EQ(Read("More.INI",
                 "\uFEFF[/Script/GameplayTags.GameplayTagsList]\r\nGameplayTagList = ( Tag = "
                 "\"A.B\" )\r\n"),
            "A.B ");
}

TEST(TagFile, AMainFileMayDeclareNothing) {
  EXPECT_EQ(Read("a.ini", "[/Script/GameplayTags.GameplayTagsSettings]\n"), "");
}

TEST(TagFile, ReadsATableByItsTagColumn) {
  EXPECT_EQ(Read("a.csv",
                 "Name,Tag,DevComment\r\n// it's a \"note\r\n0,A.B,\"one, "
                 "and\r\ntwo\"\r\n,,\r\n1,\"C\",\r\n"),
            "A.B C ");
  EXPECT_EQ(Read("a.csv", "Tag;DevComment\nA.B;x, y\n"), "A.B ");
}

TEST(TagFile, SaysWhenARowMayNotBeATag) {
  EXPECT_THAT(
      Read("a.csv", "Name,Tag\n0,A\nTotal,1"),
      testing::StartsWith(R"(a.csv:3:1: this row was taken for the tag "1", but is a total)"));
  for (const char* text : {"Name,Tag\n0,A\n\nName,Tag\n1,B", "Name,Tag\n0,A\nTag,DevComment\nB,x"})
    EXPECT_THAT(Read("a.csv", text), testing::HasSubstr("looks like a second header")) << text;
  const auto warned = [](std::string_view text) {
    Diagnostics diagnostics;
    ReadTagFile("a.csv", text, diagnostics);
    std::string lines;
    for (const Diagnostic& each : diagnostics.SortedWarnings()) absl::StrAppend(&lines, each.line);
    return lines;
  };
  EXPECT_EQ(warned("Our tags\nA.B,x\nTag,DevComment\nC,y\nTotal,2"), "25");
  EXPECT_EQ(warned("Our tags,,\nName,Tag,DevComment\n0,A,x"), "");
}

TEST(TagFile, SaysWhatIsWrong) {
  EXPECT_THAT(Read("a.ini", "[x]\n+GameplayTagList=(Tag=\"A"),
              testing::StartsWith("a.ini:2:1: expected (Tag="));
  EXPECT_THAT(Read("a.ini", "[/Script/Engine.Input]\n"),
              testing::HasSubstr("has no [/Script/GameplayTags"));
  EXPECT_EQ(Read("a.csv", "Name,Label\n0,A\n"), "a.csv: has no column headed Tag");
  EXPECT_EQ(Read("a.uasset", ""), "a.uasset: a tag file must be .ini or .csv");
}

}  // namespace
}  // namespace arbiter::engine
