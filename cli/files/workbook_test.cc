#include "cli/files/workbook.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "cli/files/pack_source.h"
#include "engine/compiler/report/pack_diff.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::cli {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// Saves a workbook whose one sheet, Items, has this inside it. Style 1 is a date, 2 a percentage
// and 3 a number of metres.
fs::path Save(const std::string& name, std::string_view sheet) {
  const std::map<std::string, std::string> parts = {
      {"xl/workbook.xml",
       R"(<workbook><sheets><sheet name="Items" r:id="a"/></sheets></workbook>)"},
      {"xl/_rels/workbook.xml.rels", R"(<Relationships>
          <Relationship Id="a" Type="x/worksheet" Target="/xl/worksheets/sheet7.xml"/>
          <Relationship Id="b" Type="x/sharedStrings" Target="sharedStrings.xml"/>
          <Relationship Id="c" Type="x/styles" Target="styles.xml"/></Relationships>)"},
      {"xl/sharedStrings.xml",
       "<sst><si><t>Name</t></si><si><r><t>Iron</t></r><r><t> "
       "</t></r><r><t>Axe</t></r><rPh><t>sound</t></rPh></si></sst>"},
      {"xl/styles.xml",
       R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]0.0 &quot;m&quot;"/></numFmts>
          <cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="9"/><xf numFmtId="164"/></cellXfs></styleSheet>)"},
      {"xl/worksheets/sheet7.xml", absl::StrCat("<worksheet>", sheet, "</worksheet>")}};
  fs::path path = fs::path(testing::TempDir()) / name;
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [part, text] : parts)
    CHECK_GE(zip_file_add(archive, part.c_str(),
                          zip_source_buffer(archive, text.data(), text.size(), 0), 0),
             0);
  CHECK_EQ(zip_close(archive), 0);
  return path;
}

std::string Read(const fs::path& path, std::string_view name = "items") {
  const absl::StatusOr<Workbook> workbook = Workbook::Open(path);
  const absl::StatusOr<std::string> text =
      workbook.ok() ? workbook->Sheet(name) : workbook.status();
  return text.ok() ? *text : std::string(text.status().message());
}

TEST(Workbook, ReadsEachKindOfCellInItsPlace) {
  EXPECT_EQ(Read(Save("kinds.xlsx", R"(<sheetData>
      <row r="2"><c r="B2" t="s"><v>1</v></c><c t="b"><v>1</v></c><c r="E2" t="inlineStr"><is><t>a&#10;b\</t></is></c></row>
      <x:row><x:c><x:f>0.1*3</x:f><x:v>0.30000000000000004</x:v></x:c><x:c/><x:c s="2"><x:v>0.5</x:v></x:c><x:c s="3"><x:v>7</x:v></x:c></x:row>
      <row r="5"><c s="1"><v>46024</v></c><c><f>A1</f></c><c t="e"><v>#N/A</v></c><c t="str"><f>""</f><v/></c></row>
      </sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>)")),
            "\n\tIron Axe\tTRUE\t\ta\\nb\\\\\n0.3\tIron Axe\t0.5\t7\n\n#DATE!\t#UNSAVED!\t#N/A");
}

TEST(Workbook, SaysWhyItCannotBeRead) {
  EXPECT_THAT(Read(Save("a.xlsx", ""), "Wares"),
              HasSubstr("no sheet of this name; it has \"Items\""));
  EXPECT_THAT(Read(Save("b.xlsx", "<sheetData>")), HasSubstr("is damaged"));
  EXPECT_THAT(
      Read(Save("c.xlsx", R"(<sheetData><row r="2000000"><c><v>1</v></c></row></sheetData>)")),
      HasSubstr("outside the sheet"));
  EXPECT_THAT(Read(Save("d.xlsx", std::string(size_t{65} << 20U, ' '))),
              HasSubstr("the limit is 67108864"));
  const fs::path text = fs::path(testing::TempDir()) / "e.xlsx";
  std::ofstream(text) << "Name,Price\n";
  EXPECT_THAT(Read(text), HasSubstr("is not an .xlsx workbook"));
}

TEST(Workbook, APackReadsItAndADiffShowsItsChangedCells) {
  const auto version = [](const std::string& name, std::string_view price) {
    const fs::path path =
        Save(
            name + ".xlsx",
            absl::StrCat(
                R"(<sheetData><row><c t="s"><v>0</v></c><c t="str"><v>Price</v></c></row><row><c t="s"><v>1</v></c><c><v>)",
                price, "</v></c></row></sheetData>"))
            .replace_extension("yaml");
    std::ofstream(path) << "items: {$Name: {from: Items}}\ntables: {Items: {columns: {Name: item, "
                           "Price: number}, file: "
                        << name << ".xlsx}}";
    return ReadPack(path);
  };
  const PackSource before = version("before", "10");
  const PackSource after = version("after", "12");
  ASSERT_EQ(before.status(), absl::OkStatus());
  EXPECT_THAT(engine::DiffPacks(before.files, after.files),
              testing::ElementsAre(testing::FieldsAre("tables.Items[Iron Axe].Price", "10", "12")));
  EXPECT_THAT(version("wrong", "ten").status().message(),
              HasSubstr("wrong.xlsx#Items:2:2: expected a plain number"));
}

}  // namespace
}  // namespace arbiter::cli
