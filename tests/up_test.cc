// `arbiter up`, and what the README, the demo and the install promise of it.

#include <filesystem>
#include <string>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::FieldsAre;
using testing::HasSubstr;

// Its Redis is the one process that works in the data folder.
std::optional<pid_t> RedisOf(const fs::path& data) {
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    std::error_code gone;
    if (fs::equivalent(entry.path() / "cwd", data, gone)) return std::stoi(entry.path().filename());
  }
  return std::nullopt;
}

TEST(Up, RestartedOnItsFolderHasEveryWorldWithRunningEffects) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const fs::path data = NewFolder() / "it's new";
    Service before = Service::Up(data);
    const std::string token = Token("admin", data);
    const Caller early(before.address(), token);
    early.CreateArena("manual", v1::CLOCK_MANUAL);
    early.CreateArena("live", v1::CLOCK_REAL_TIME);
    for (const char* world : {"manual", "live"})
      early.Execute(world, "apply { effect: 'Burn' target: 'hero' }").value();
    early.Execute("manual", kSkill, "k").value();
    early.Execute("manual", "advance { by { nanos: 200000000 } }").value();

    ASSERT_TRUE(RedisOf(data));
    EXPECT_EQ(before.process().Stop(signal), signal == SIGINT ? 0 : 128 + SIGKILL);
    EXPECT_TRUE(signal == SIGINT ? !RedisOf(data) : Eventually([&] { return !RedisOf(data); }));

    const Service after = Service::Up(data);
    const Caller late(after.address(), token);
    EXPECT_THAT(late.Call(&Stub::ListWorlds, "").value().worlds(),
                testing::ElementsAre("live", "manual"));
    EXPECT_EQ(late.Number("manual", "hero.remaining(Burn)"), 2.8);
    late.Execute("manual", "advance { by { seconds: 5 } }").value();
    EXPECT_EQ(late.Number("manual", "hero.Health + orc.Health"), 170 + 87.5);
    EXPECT_THAT(late.Execute("manual", kSkill, "k").value(),
                Has("repeat: true completion { ending: ENDING_COMPLETED }"));
    EXPECT_TRUE(Eventually([&] { return late.Number("live", "hero.stacks(Burn)") == 0; }));
    EXPECT_EQ(late.Number("live", "hero.Health"), 170);
  }
}

TEST(Up, KeepsItsFolderFromGitAndOtherUsersAndLeavesAProjectsFilesAlone) {
  const fs::path project = NewFolder();
  const auto git_sees = [&] {
    return OutputOf({"git", "ls-files", "--others", "--exclude-standard"}, project);
  };
  const auto is_private = [](const fs::path& path) {
    return (fs::status(path).permissions() & (fs::perms::group_all | fs::perms::others_all)) ==
           fs::perms::none;
  };
  OutputOf({"git", "init"}, project);
  WriteFile(project / "pack.yaml", "tags: [A]");
  const fs::path data = project / ".arbiter";
  for (int run = 0; run < 2; ++run) {
    Service::Up(data).process().Stop(SIGINT);
    EXPECT_EQ(git_sees(), "pack.yaml\n");
    EXPECT_TRUE(is_private(data) && is_private(data / "key"));
    // The next run finds the folder as an earlier release could leave it.
    fs::remove(data / ".gitignore");
    fs::permissions(data, fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
  }
  fs::remove_all(data);

  WriteFile(project / ".gitignore", "*.tmp");
  WriteFile(project / "a.tmp", "");
  Service::Up(project).process().Stop(SIGINT);
  EXPECT_EQ(git_sees(), ".gitignore\npack.yaml\n");
  EXPECT_TRUE(is_private(project / "appendonlydir"));
  const std::string ignored = ReadFile(project / ".gitignore");
  Service::Up(project).process().Stop(SIGINT);
  EXPECT_EQ(ReadFile(project / ".gitignore"), ignored);
}

TEST(Up, StartsItsRedisAgainIfItDies) {
  const fs::path data = NewFolder();
  const Service up = Service::Up(data);
  const Caller caller(up.address(), Token("admin", data));
  caller.CreateArena("w", v1::CLOCK_MANUAL);
  kill(*RedisOf(data), SIGKILL);
  ASSERT_TRUE(Eventually([&] { return caller.Execute("w", kSkill, "k").ok(); }));
  EXPECT_EQ(caller.Number("w", "hero.SkillEnergy"), 60);
}

TEST(Up, CanUseAnotherRedis) {
  const RedisServer redis;
  const fs::path data = NewFolder();
  const Service up = Service::Up(data, {"--redis", redis.url(), "--redis-prefix", "mine"});
  Caller(up.address(), Token("admin", data)).CreateArena("w", v1::CLOCK_MANUAL);
  EXPECT_THAT(redis.Key("*:world:w"), testing::StartsWith("mine:"));
  EXPECT_FALSE(RedisOf(data));
}

TEST(Up, SaysWhyItCannotStartAndLeavesNothingRunning) {
  const fs::path data = NewFolder();
  const fs::path other = NewFolder();
  const Service up = Service::Up(data);
  const std::string port = up.address().substr(up.address().find(':') + 1);
  EXPECT_THAT(RunToEnd({"arbiter", "up", "--port", "0", "--data", data}),
              FieldsAre(1, HasSubstr("another `arbiter up` is using")));
  EXPECT_THAT(RunToEnd({"arbiter", "up", "--port", port, "--data", other}),
              FieldsAre(1, HasSubstr("is the port in use?")));
  EXPECT_FALSE(RedisOf(other));
  EXPECT_THAT(RunToEnd({"arbiter", "up", "--pack", "missing"}),
              FieldsAre(1, HasSubstr("missing: cannot read it")));
  EXPECT_THAT(RunToEnd({"ARBITER_PORT=http", "arbiter", "up"}),
              FieldsAre(2, HasSubstr("--port: expected a whole number")));
}

TEST(Readme, TheGrpcurlExampleWorks) {
  const std::string readme = ReadFile(SourcePath("README.md"));
  ASSERT_THAT(readme, HasSubstr("./dev arbiter up --pack examples/arena\n"));
  const fs::path checkout = NewFolder();
  const Service up = Service::Up(checkout / ".arbiter", {"--pack", SourcePath("examples/arena")});
  WriteFile(checkout / "dev", "#!/bin/sh\nexec \"$@\"\n");
  fs::permissions(checkout / "dev", fs::perms::owner_all);

  const size_t start = readme.find("export ARBITER_TOKEN");
  const std::string example = readme.substr(start, readme.find("```", start) - start);
  EXPECT_THAT(RunToEnd({"bash", "-e", "-c",
                        absl::StrReplaceAll(example, {{"127.0.0.1:7400", up.address()}})},
                       checkout),
              FieldsAre(0, HasSubstr(R"("number": 87.5)")));
}

TEST(Demo, TellsTheWholeFight) {
  const Finished demo =
      RunToEnd({SourcePath("examples/arena/demo.sh"), SourcePath("examples/arena/demo")});
  EXPECT_EQ(demo.code, 0);
  for (const char* line :
       {"hero +can use Skill", "near +Health 200 -> 87.5", "middle +Health 200 -> 125",
        "<- refused: Skill is on cooldown", "hero +Health 150 -> 140", "trap +leaves the world",
        "near +Health 0, dead"}) {
    EXPECT_THAT(demo.output, ContainsRegex(line));
  }
  int requests = 0;
  for (size_t at = demo.output.find("  -> "); at != std::string::npos;
       at = demo.output.find("  -> ", at + 1), ++requests) {
    EXPECT_THAT(demo.output.substr(at), HasSubstr(demo.output.substr(at - 8, 8) + "  <- "));
  }
  EXPECT_EQ(requests, 9);
}

TEST(Install, GivesAMovableTreeThatNeedsNothingOfTheBuild) {
  const fs::path first = NewFolder() / "first";
  const fs::path moved = NewFolder() / "moved here";
  ASSERT_THAT(RunToEnd({SourcePath("bazel/install.sh"), ArbiterPath(), first}),
              FieldsAre(0, testing::_));
  fs::rename(first, moved);
  const std::string arbiter = moved / "bin/arbiter";
  const std::string examples = moved / "share/arbiter/examples";
  EXPECT_TRUE(fs::is_regular_file(
      fs::symlink_status(moved / "share/arbiter/protos/arbiter/v1/service.proto")));
  const std::string libraries =
      RunToEnd({"ldd", arbiter, moved / "lib/arbiter/bin/redis-server"}).output;
  EXPECT_THAT(libraries, ContainsRegex("libssl.so.3 => [^\n]*moved here"));
  EXPECT_THAT(libraries, testing::Not(testing::AnyOf(HasSubstr("not found"),
                                                     HasSubstr(Variable("ARBITER_BUILD_ENV")))));

  // The tree has no ICU data, and must still decode what Unreal and Windows save.
  for (const bool big_endian : {false, true}) {
    std::string bytes;
    for (const char16_t unit : std::u16string_view(u"\uFEFFtags: [A, B]\r\nbröken: 1\r\n")) {
      for (const bool high : {big_endian, !big_endian})
        bytes += static_cast<char>(high ? unit / 256 : unit % 256);
    }
    const fs::path pack = NewFolder() / "pack.yaml";
    WriteFile(pack, bytes);
    EXPECT_THAT(RunToEnd({arbiter, "check", pack}).output,
                HasSubstr(R"(:2:1: unknown key "bröken")"));
  }

  const fs::path data = NewFolder();
  Process up(
      {"PATH=", arbiter, "up", "--port", "0", "--data", data, "--pack", examples + "/arena"});
  const std::string address = up.Await("gRPC +(.+)\n");
  EXPECT_THAT(RunToEnd({"ARBITER_TOKEN=" + Token("admin", data), arbiter, "test", examples,
                        "--server", address}),
              FieldsAre(0, ContainsRegex("\n[1-9][0-9]* passed, 0 failed")));
}

}  // namespace
}  // namespace arbiter::test
