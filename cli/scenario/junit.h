// The results of scenarios, as the XML that CI servers read.

#ifndef ARBITER_CLI_SCENARIO_JUNIT_H_
#define ARBITER_CLI_SCENARIO_JUNIT_H_

#include <string>
#include <vector>

namespace arbiter::cli {

struct CaseResult {
  std::string name;
  double seconds = 0;
  std::vector<std::string> failures;
};

struct FileResult {
  std::string path;
  std::vector<CaseResult> cases;
};

std::string JunitXml(const std::vector<FileResult>& files);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCENARIO_JUNIT_H_
