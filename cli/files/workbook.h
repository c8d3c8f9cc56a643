// Reads the sheets of an .xlsx file into the form of engine/compiler/tables/grid.h.

#ifndef ARBITER_CLI_FILES_WORKBOOK_H_
#define ARBITER_CLI_FILES_WORKBOOK_H_

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "pugixml.hpp"
#include "zip.h"

namespace arbiter::cli {

class Workbook {
 public:
  static absl::StatusOr<Workbook> Open(const std::filesystem::path& path);

  // The name ignores case, as it does in a spreadsheet.
  absl::StatusOr<std::string> Sheet(std::string_view name) const;

 private:
  absl::Status ReadPart(const std::string& name, pugi::xml_document& xml) const;
  absl::Status ReadIndex();
  absl::Status ReadStrings(const std::string& part);
  absl::Status ReadStyles(const std::string& part);
  std::string TextOf(const pugi::xml_node& cell) const;

  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
  std::vector<std::pair<std::string, std::string>> sheets_;  // Each name, and its part.
  std::vector<std::string> strings_;
  std::vector<bool> date_styles_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_FILES_WORKBOOK_H_
