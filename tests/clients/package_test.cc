// Installs the C++ client, and builds and runs the manual's project against it.

#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> Snippets(const std::string& language,
                                  const std::string& name = "client-cpp.md") {
  const std::string page = ReadFile(SourcePath("docs/connect/" + name));
  std::vector<std::string> snippets;
  for (std::string_view part : absl::StrSplit(page, "```")) {
    if (absl::ConsumePrefix(&part, language + "\n")) snippets.emplace_back(part);
  }
  return snippets;
}

std::string Tool(const std::string& name) {
  return Variable("ARBITER_CLIENTS_ENV") + "/bin/" + name;
}

// With the flags of bazel/environment.BUILD, and without optimisation. Unreal's modules have no
// exceptions or RTTI, so nor does this. Returns the build's folder.
fs::path Build(const fs::path& source, const fs::path& prefix, bool unity) {
  const std::string env = Variable("ARBITER_BUILD_ENV");
  const std::string flags =
      "--no-default-config -DNDEBUG -fclang-abi-compat=17 -fno-exceptions -fno-rtti";
  const fs::path build = NewFolder();
  OutputOf(
      {Tool("cmake"), "-S", source, "-B", build, "-GNinja", "-DCMAKE_MAKE_PROGRAM=" + Tool("ninja"),
       absl::StrCat("-DCMAKE_PREFIX_PATH=", env, ";", prefix.string()),
       "-DCMAKE_CXX_COMPILER=" + env + "/bin/clang++",
       "-DCMAKE_SYSROOT=" + env + "/x86_64-conda-linux-gnu/sysroot", "-DCMAKE_CXX_FLAGS=" + flags,
       "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -L" + env + "/lib -Wl,-rpath," + env + "/lib",
       absl::StrCat("-DCMAKE_UNITY_BUILD=", unity ? "ON" : "OFF"),
       "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"});
  OutputOf({Tool("cmake"), "--build", build, "--parallel", "2"});
  return build;
}

const fs::path& Installed() {
  static const auto& prefix = *new fs::path(NewFolder());
  if (fs::is_empty(prefix)) {
    OutputOf({SourcePath("bazel/install_library.sh"), SourcePath("embed/libarbiter.so"), "1.2.3",
              prefix});
    OutputOf({Tool("cmake"), "--install", Build(SourcePath("clients/cpp"), prefix, /*unity=*/true),
              "--prefix", prefix});
  }
  return prefix;
}

TEST(PackageTest, GeneratedNamesCompileAndReachTheRulesWithoutGrpc) {
  const fs::path names = SourcePath("tests/conformance/names");
  const fs::path project = NewFolder();
  WriteFile(project / "CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
project(Names LANGUAGES CXX)
find_package(Arbiter REQUIRED)
add_executable(use use.cc)
target_compile_options(use PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Werror)
target_link_libraries(use PRIVATE Arbiter::websocket))");
  WriteFile(project / "use.cc", ReadFile(names / "use.cc.txt"));
  WriteFile(project / "names.h", OutputOf({"arbiter", "generate", names, "--language=cpp"}));
  WriteFile(project / "realm.h",
            OutputOf({"arbiter", "generate", SourcePath("examples/realm"), "--language=cpp"}));
  const fs::path program = Build(project, Installed(), /*unity=*/false) / "use";
  EXPECT_THAT(OutputOf({"ldd", program}), testing::AllOf(testing::HasSubstr("libcurl"),
                                                         testing::Not(testing::HasSubstr("grpc"))));

  const fs::path data = NewFolder();
  const Service up = Service::Up(data, {"--pack", names});
  const Caller admin(up.address(), Token("admin", data));
  ASSERT_TRUE(Eventually(
      [&] { return admin.Call(&Stub::CreateWorld, "world: 'pit' pack: 'names'").ok(); }));
  admin.Execute("pit", "spawn { entity: 'ann' archetype: 'class' player: 'ann' }").value();
  const std::string url = "ws://" + up.web_address();
  EXPECT_EQ(OutputOf({program, url, PlayerToken("ann", data), "pit"}),
            ReadFile(names / "expected.txt"));
}

TEST(PackageTest, TheManualsProjectRuns) {
  const fs::path& prefix = Installed();

  const fs::path project = NewFolder();
  WriteFile(project / "CMakeLists.txt", Snippets("cmake").at(0));
  WriteFile(project / "server.cc", Snippets("cpp").at(0));
  WriteFile(project / "player.cc", Snippets("cpp").at(1));
  const fs::path programs = Build(project, prefix, /*unity=*/false);

  const fs::path data = NewFolder();
  const Service up = Service::Up(data, {"--pack", SourcePath("examples/duel")});
  const Caller admin(up.address(), Token("admin", data));
  ASSERT_TRUE(Eventually([&] {
    return admin.Call(&Stub::CreateWorld, "world: 'pit' pack: 'duel' clock: CLOCK_MANUAL").ok();
  }));
  EXPECT_EQ(OutputOf({programs / "server", up.address(), Token("server", data)}), "spawned\n");
  EXPECT_EQ(OutputOf({programs / "player", up.address(), PlayerToken("ann", data)}),
            Snippets("text").at(0));
}

// The client and the library each have the API's messages, and their own Protocol Buffers.
TEST(PackageTest, TheManualsOfflineGameRunsAndGoesOn) {
  const fs::path project = NewFolder();
  WriteFile(project / "CMakeLists.txt", Snippets("cmake", "embedding.md").at(0));
  WriteFile(project / "game.cc", Snippets("cpp", "embedding.md").at(0));
  const fs::path game = Build(project, Installed(), /*unity=*/false) / "game";
  OutputOf({"arbiter", "bundle", SourcePath("examples/duel"), "duel.pack"}, project);
  const std::string first = OutputOf({game}, project);
  EXPECT_EQ(first + OutputOf({game}, project), Snippets("text", "embedding.md").at(0));
}

}  // namespace
}  // namespace arbiter::test
