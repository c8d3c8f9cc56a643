// The library as a user gets it.

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/process.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

class InstallTest : public testing::Test {
 protected:
  static const fs::path& Prefix() {
    static const auto& moved = *new fs::path(NewFolder() / "moved");
    if (!fs::exists(moved)) {
      const fs::path first = NewFolder() / "first";
      OutputOf({SourcePath("bazel/install_library.sh"), SourcePath("embed/libarbiter.so"), "1.2.3",
                first});
      fs::rename(first, moved);
    }
    return moved;
  }

  InstallTest() {
    for (const char* file : {"cast.c", "CMakeLists.txt"})
      WriteFile(project_ / file, ReadFile(SourcePath("examples/embedded/") + file));
    OutputOf({"arbiter", "bundle", SourcePath("examples/duel"), project_ / "duel.pack"});
  }

  void ExpectACast(const fs::path& program) const {
    EXPECT_THAT(OutputOf({program, project_ / "duel.pack"}),
                AllOf(Not(HasSubstr("error")),
                      testing::EndsWith(R"({"id":4,"evaluate":{"values":[{"number":900}]}})"
                                        "\n")));
  }

  const std::string env_ = Variable("ARBITER_BUILD_ENV");
  const std::string c_flags_ =
      "--no-default-config --sysroot=" + env_ + "/x86_64-conda-linux-gnu/sysroot -fuse-ld=lld";
  const fs::path project_ = NewFolder();
};

TEST_F(InstallTest, AShortProgramInCCastsASpellWithPkgConfig) {
  EXPECT_LT(std::ranges::count(ReadFile(project_ / "cast.c"), '\n'), 60);
  const std::string compile =
      "$0/bin/clang $1 -std=c99 -Wall -Wextra -pedantic -Werror cast.c -o cast -Wl,-rpath,$2/lib "
      "$($0/bin/pkg-config --cflags --libs libarbiter)";
  OutputOf({"PKG_CONFIG_PATH=" + (Prefix() / "lib/pkgconfig").string(), "sh", "-c", compile, env_,
            c_flags_, Prefix()},
           project_);
  ExpectACast(project_ / "cast");
}

TEST_F(InstallTest, TheSameBuildsWithCMake) {
  const std::string tools = Variable("ARBITER_CLIENTS_ENV") + "/bin/";
  OutputOf({tools + "cmake", "-B", "build", "-GNinja", "-DCMAKE_MAKE_PROGRAM=" + tools + "ninja",
            "-DCMAKE_C_COMPILER=" + env_ + "/bin/clang", "-DCMAKE_C_FLAGS=" + c_flags_,
            "-DCMAKE_PREFIX_PATH=" + Prefix().string()},
           project_);
  OutputOf({tools + "cmake", "--build", "build"}, project_);
  ExpectACast(project_ / "build/cast");
}

TEST_F(InstallTest, ItExportsItsOwnNamesAloneAndNeedsNothingOfAService) {
  const fs::path library = Prefix() / "lib/libarbiter.so";
  const auto symbols = [&](const fs::path& file, const char* which) {
    return FindAll(
        OutputOf({env_ + "/bin/nm", "--dynamic", "--without-symbol-versions", which, file}),
        " [B-Za-z] (.*)");
  };
  EXPECT_THAT(symbols(library, "--defined-only"),
              testing::UnorderedElementsAreArray(FindAll(ReadFile(Prefix() / "include/arbiter.h"),
                                                         R"(ARBITER_API .* (arbiter_\w+)\()")));
  for (const fs::directory_entry& file : fs::directory_iterator(Prefix() / "lib/arbiter-embedded"))
    EXPECT_THAT(symbols(file, "--defined-only"), Each(testing::StartsWith("arbiter_private_")))
        << file;
  EXPECT_THAT(symbols(library, "--undefined-only"),
              Each(Not(ContainsRegex("^(socket|pthread_create|fork|exit)$"))));
  EXPECT_THAT(
      OutputOf({"ldd", library}),
      AllOf(HasSubstr("arbiter-libprotobuf"), Not(HasSubstr(env_)),
            Not(ContainsRegex("not found|grpc|redis|libssl|libcrypto|prometheus|libpq|sqlite"))));
}

}  // namespace
}  // namespace arbiter::test
