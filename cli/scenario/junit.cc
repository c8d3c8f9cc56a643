#include "cli/scenario/junit.h"

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "boost/property_tree/ptree.hpp"
#include "boost/property_tree/xml_parser.hpp"

namespace arbiter::cli {
namespace {

using boost::property_tree::ptree;

// XML cannot hold a control character, even as a reference.
std::string Printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return absl::ascii_iscntrl(c) && c != '\n'; }, ' ');
  return text;
}

}  // namespace

std::string JunitXml(const std::vector<FileResult>& files) {
  ptree document;
  ptree& suites = document.add("testsuites", "");
  for (const FileResult& file : files) {
    ptree& suite = suites.add("testsuite", "");
    suite.put("<xmlattr>.name", Printable(file.path));
    suite.put("<xmlattr>.tests", file.cases.size());
    suite.put("<xmlattr>.failures", absl::c_count_if(file.cases, [](const CaseResult& one) {
                return !one.failures.empty();
              }));
    for (const CaseResult& one : file.cases) {
      ptree& test = suite.add("testcase", "");
      test.put("<xmlattr>.classname", Printable(file.path));
      test.put("<xmlattr>.name", Printable(one.name));
      test.put("<xmlattr>.time", absl::StrFormat("%.3f", one.seconds));
      if (!one.failures.empty()) {
        test.add("failure", Printable(absl::StrJoin(one.failures, "\n")))
            .put("<xmlattr>.message", Printable(one.failures.front()));
      }
    }
  }
  std::ostringstream text;
  write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
  return text.str();
}

}  // namespace arbiter::cli
