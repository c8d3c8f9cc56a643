#include "tests/harness/process.h"

#include <fstream>
#include <iostream>
#include <iterator>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "gtest/gtest.h"

namespace arbiter::test {

namespace fs = std::filesystem;

bool Eventually(absl::FunctionRef<bool()> condition) {
  for (const absl::Time limit = absl::Now() + absl::Seconds(60); absl::Now() < limit;
       absl::SleepFor(absl::Milliseconds(10))) {
    if (condition()) return true;
  }
  return false;
}

fs::path NewFolder() {
  std::string path = testing::TempDir() + "/XXXXXX";
  CHECK(mkdtemp(path.data()) != nullptr);
  return path;
}

std::string ReadFile(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void WriteFile(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

std::string SourcePath(std::string_view path) { return fs::absolute(path); }
std::string ArbiterPath() { return SourcePath("cli/arbiter"); }
std::string ProgramPath(std::string_view name) {
  return fs::absolute("external/environment/bin") / name;
}

Process::Process(std::vector<std::string> command, const fs::path& folder)
    : log_(NewFolder() / "output") {
  command.insert(command.begin(),
                 {"/usr/bin/env", absl::StrCat("PATH=", SourcePath("cli"), ":", ProgramPath(""),
                                               ":/usr/bin:/bin")});
  absl::StatusOr<std::unique_ptr<cli::ChildProcess>> child =
      cli::ChildProcess::Start(command, folder, log_);
  CHECK_OK(child);
  child_ = *std::move(child);
}

Process::~Process() {
  child_ = nullptr;
  if (testing::Test::HasFailure()) std::cerr << "--- a process said:\n" << output();
}

std::string Process::AwaitWordAfter(std::string_view label) {
  std::string word;
  const bool found = Eventually([&] {
    const bool ended = child_->Poll().has_value();
    const std::string text = output();
    const size_t at = text.find(label);
    const size_t start =
        at == std::string::npos ? at : text.find_first_not_of(' ', at + label.size());
    const size_t end = text.find_first_of(" \n", start);
    if (end != std::string::npos) word = text.substr(start, end - start);
    return ended || !word.empty();
  });
  CHECK(found && !word.empty()) << "no " << label << " in: " << output();
  return word;
}

Finished RunToEnd(std::vector<std::string> command, const fs::path& folder) {
  Process process(std::move(command), folder);
  const int code = process.Wait();
  return {code, process.output()};
}

}  // namespace arbiter::test
