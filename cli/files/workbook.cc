#include "cli/files/workbook.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <iterator>
#include <optional>

#include "absl/algorithm/container.h"
#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "cli/files/text_file.h"
#include "common/names.h"
#include "engine/compiler/pack/load.h"
#include "engine/compiler/tables/grid.h"

namespace arbiter::cli {
namespace {

constexpr size_t kMaxPartBytes = size_t{64} << 20U;
constexpr int kMaxRows = 1'048'576;
constexpr int kMaxColumns = 16'384;

using Place = std::pair<int, int>;  // A row and a column, from 1.
using Cells = absl::btree_map<Place, std::string>;

// Some programs put a prefix before each name.
std::string_view LocalName(std::string_view name) { return name.substr(name.find(':') + 1); }

auto Children(const pugi::xml_node& node, std::string_view name) {
  std::vector<pugi::xml_node> found;
  absl::c_copy_if(node.children(), std::back_inserter(found),
                  [&](const pugi::xml_node& child) { return LocalName(child.name()) == name; });
  return found;
}

pugi::xml_node Child(const pugi::xml_node& node, std::string_view name) {
  return node.find_child(
      [&](const pugi::xml_node& child) { return LocalName(child.name()) == name; });
}

// The text of a string, which is in several runs if its look changes.
std::string RichText(const pugi::xml_node& node) {
  std::string text = Child(node, "t").text().get();
  for (const pugi::xml_node& run : Children(node, "r")) text += Child(run, "t").text().get();
  return absl::StrReplaceAll(text, {{"_x000D_", ""}, {"_x005F_", "_"}});
}

// Reads a reference such as "B12". Nothing if it is not one.
std::optional<Place> PlaceOf(std::string_view reference) {
  Place place;
  for (; !reference.empty() && absl::ascii_isupper(reference[0]) && place.second <= kMaxColumns;
       reference.remove_prefix(1))
    place.second = place.second * 26 + reference[0] - 'A' + 1;
  if (place.second == 0 || !absl::SimpleAtoi(reference, &place.first)) return std::nullopt;
  return place;
}

// Whether a number format shows a date or a time, by what is outside its quotes and brackets.
bool ShowsDate(std::string_view code) {
  for (size_t at = 0; at < code.size(); ++at) {
    const char c = absl::ascii_tolower(code[at]);
    if (absl::StrContains("dmyhs", c)) return true;
    if (c == '"' || c == '[') at = std::min(code.find(c == '"' ? '"' : ']', at + 1), code.size());
    if (c == '\\' || c == '_' || c == '*') ++at;
  }
  return false;
}

bool IsBuiltInDate(int format) {
  return (format >= 14 && format <= 22) || (format >= 27 && format <= 36) ||
         (format >= 45 && format <= 47) || (format >= 50 && format <= 58);
}

absl::Status TooLarge() {
  return absl::InvalidArgumentError(
      absl::StrCat("has more than ", engine::kMaxPackBytes, " bytes of cells"));
}

// A cell that is merged downwards counts in each of its rows.
absl::Status FillMerged(const pugi::xml_node& sheet, size_t bytes, Cells& cells) {
  for (const pugi::xml_node& merged : Children(Child(sheet, "mergeCells"), "mergeCell")) {
    const std::pair<std::string_view, std::string_view> ends =
        absl::StrSplit(std::string_view(merged.attribute("ref").value()), ':');
    const std::optional<Place> top = PlaceOf(ends.first);
    const std::optional<Place> bottom = PlaceOf(ends.second);
    if (!top || !bottom || !cells.contains(*top)) continue;
    const std::string text = cells[*top];
    for (int row = top->first + 1; row <= std::min(bottom->first, kMaxRows); ++row) {
      if (bytes += text.size() + 1; bytes > engine::kMaxPackBytes) return TooLarge();
      cells[{row, top->second}] = text;
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> GridOf(const Cells& cells) {
  std::string text;
  Place at{1, 1};
  for (const auto& [place, cell] : cells) {
    if (place.first > at.first) at.second = 1;
    text.append(place.first - at.first, '\n')
        .append(place.second - at.second, '\t')
        .append(engine::EscapeCell(cell));
    at = place;
    if (text.size() > engine::kMaxPackBytes) return TooLarge();
  }
  return PlainText(text);
}

}  // namespace

absl::StatusOr<Workbook> Workbook::Open(const std::filesystem::path& path) {
  Workbook workbook;
  int error = 0;
  workbook.archive_.reset(zip_open(path.string().c_str(), ZIP_RDONLY, &error));
  if (error == ZIP_ER_OPEN || error == ZIP_ER_READ)
    return absl::ErrnoToStatus(errno, "cannot read it");
  if (workbook.archive_ == nullptr)
    return absl::InvalidArgumentError(
        "is not an .xlsx workbook; if it is of another format, or has a password, save it again as "
        ".xlsx without one");
  ABSL_RETURN_IF_ERROR(workbook.ReadIndex());
  return workbook;
}

absl::StatusOr<std::string> Workbook::Sheet(std::string_view name) const {
  const auto found = absl::c_find_if(sheets_, [&](const auto& sheet) {
    return absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(sheet.first), name);
  });
  if (found == sheets_.end()) {
    const auto quote = [](std::string* out, const auto& sheet) {
      out->append(Quoted(sheet.first));
    };
    return absl::InvalidArgumentError(absl::StrCat(
        "the workbook has no sheet of this name; it has ", absl::StrJoin(sheets_, ", ", quote)));
  }
  pugi::xml_document xml;
  ABSL_RETURN_IF_ERROR(ReadPart(found->second, xml));
  Cells cells;
  size_t bytes = 0;
  Place place;
  // A row or a cell that does not say where it is follows the last.
  for (const pugi::xml_node& row : Children(Child(xml.document_element(), "sheetData"), "row")) {
    place = {row.attribute("r").as_int(place.first + 1), 0};
    for (const pugi::xml_node& cell : Children(row, "c")) {
      place = PlaceOf(cell.attribute("r").value()).value_or(Place{place.first, place.second + 1});
      if (place.first < 1 || place.first > kMaxRows || place.second > kMaxColumns)
        return absl::InvalidArgumentError("is damaged: a cell is outside the sheet");
      std::string text = TextOf(cell);
      if (bytes += text.size(); bytes > engine::kMaxPackBytes) return TooLarge();
      if (!text.empty()) cells[place] = std::move(text);
    }
    place.first = std::clamp(place.first, 0, kMaxRows);
  }
  ABSL_RETURN_IF_ERROR(FillMerged(xml.document_element(), bytes, cells));
  return GridOf(cells);
}

absl::Status Workbook::ReadPart(const std::string& name, pugi::xml_document& xml) const {
  const auto damaged = [&] {
    return absl::InvalidArgumentError(
        absl::StrCat("is damaged, or is not an .xlsx workbook: cannot read its ", Quoted(name)));
  };
  zip_stat_t facts;
  if (zip_stat(archive_.get(), name.c_str(), ZIP_FL_NOCASE, &facts) != 0) return damaged();
  if (facts.size > kMaxPartBytes)
    return absl::InvalidArgumentError(absl::StrCat("its ", Quoted(name), " unpacks to ", facts.size,
                                                   " bytes; the limit is ", kMaxPartBytes));
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive_.get(), facts.index, 0), zip_fclose);
  // Asking for one byte more reads to the end, where the checksum is checked.
  std::string bytes(facts.size + 1, '\0');
  if (file == nullptr ||
      std::cmp_not_equal(zip_fread(file.get(), bytes.data(), bytes.size()), facts.size) ||
      zip_file_get_error(file.get())->zip_err != ZIP_ER_OK ||
      !xml.load_buffer(bytes.data(), facts.size,
                       pugi::parse_default | pugi::parse_ws_pcdata_single))
    return damaged();
  return absl::OkStatus();
}

absl::Status Workbook::ReadIndex() {
  pugi::xml_document xml;
  ABSL_RETURN_IF_ERROR(ReadPart("xl/_rels/workbook.xml.rels", xml));
  absl::flat_hash_map<std::string, std::string> parts;
  for (const pugi::xml_node& link : Children(xml.document_element(), "Relationship")) {
    const std::string part = (std::filesystem::path("/xl") / link.attribute("Target").value())
                                 .lexically_normal()
                                 .relative_path()
                                 .generic_string();
    const std::string_view type = link.attribute("Type").value();
    parts[link.attribute("Id").value()] = part;
    if (type.ends_with("/sharedStrings") && strings_.empty())
      ABSL_RETURN_IF_ERROR(ReadStrings(part));
    if (type.ends_with("/styles") && date_styles_.empty()) ABSL_RETURN_IF_ERROR(ReadStyles(part));
  }
  ABSL_RETURN_IF_ERROR(ReadPart("xl/workbook.xml", xml));
  for (const pugi::xml_node& sheet : Children(Child(xml.document_element(), "sheets"), "sheet")) {
    const pugi::xml_attribute id = sheet.find_attribute(
        [](const pugi::xml_attribute& each) { return LocalName(each.name()) == "id"; });
    sheets_.emplace_back(PlainText(sheet.attribute("name").value()), parts[id.value()]);
  }
  return absl::OkStatus();
}

absl::Status Workbook::ReadStrings(const std::string& part) {
  pugi::xml_document xml;
  ABSL_RETURN_IF_ERROR(ReadPart(part, xml));
  for (const pugi::xml_node& item : Children(xml.document_element(), "si"))
    strings_.push_back(RichText(item));
  return absl::OkStatus();
}

absl::Status Workbook::ReadStyles(const std::string& part) {
  pugi::xml_document xml;
  ABSL_RETURN_IF_ERROR(ReadPart(part, xml));
  absl::flat_hash_map<int, bool> dates;
  for (const pugi::xml_node& format : Children(Child(xml.document_element(), "numFmts"), "numFmt"))
    dates[format.attribute("numFmtId").as_int()] =
        ShowsDate(format.attribute("formatCode").value());
  for (const pugi::xml_node& style : Children(Child(xml.document_element(), "cellXfs"), "xf")) {
    const int format = style.attribute("numFmtId").as_int();
    date_styles_.push_back(dates.contains(format) ? dates[format] : IsBuiltInDate(format));
  }
  return absl::OkStatus();
}

std::string Workbook::TextOf(const pugi::xml_node& cell) const {
  const std::string_view type = cell.attribute("t").as_string("n");
  const pugi::xml_text value = Child(cell, "v").text();
  if (type == "inlineStr") return RichText(Child(cell, "is"));
  if (*value.get() == '\0')
    return std::string(!Child(cell, "f").empty() && type != "str" ? engine::kUnsavedCell : "");
  if (type == "s") return value.as_uint() < strings_.size() ? strings_[value.as_uint()] : "#REF!";
  if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
  const size_t style = cell.attribute("s").as_uint();
  if (type == "d" || (type == "n" && style < date_styles_.size() && date_styles_[style]))
    return std::string(engine::kDateCell);
  // A spreadsheet shows 15 digits, and the rest is the rounding error of its formulas.
  double number = 0;
  const bool has_fraction =
      type == "n" && absl::SimpleAtod(value.get(), &number) && number != std::trunc(number);
  return has_fraction ? absl::StrFormat("%.15g", number) : value.get();
}

}  // namespace arbiter::cli
