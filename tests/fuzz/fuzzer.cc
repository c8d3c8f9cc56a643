// Runs the target that is named as the corpus folder is, which is the last argument.

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>

#include "absl/log/check.h"
#include "tests/fuzz/targets.h"

namespace {

const arbiter::test::FuzzTarget* target = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer sets these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using arbiter::test::kFuzzTargets;
  const std::filesystem::path last = std::span(*argv, *argc).back();
  // A finding is a file, whose name starts with its target's.
  target = std::ranges::find_if(kFuzzTargets, [&](const auto& each) {
    return last.filename().string().starts_with(each.name);
  });
  CHECK(target != kFuzzTargets.end()) << "no target is named as " << last << " is";
  if (!std::filesystem::is_directory(last)) return 0;
  size_t count = 0;
  for (const std::string& seed : target->seeds())
    std::ofstream(last / ("seed" + std::to_string(++count))) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  target->run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
