#include "bench/large.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "bench/stack.h"
#include "tests/harness/web.h"

namespace arbiter::bench {
namespace {

constexpr size_t kMostEntities = 100'000;
constexpr size_t kBystanders = 8;  // Enough to be on both resolvers.

class LargeOperations {
 public:
  explicit LargeOperations(Figures& figures) : figures_(figures) {
    stack_.AddWorlds(1, kMostEntities);
    stack_.AddWorlds(kBystanders + 1, 1, v1::CLOCK_MANUAL, "Fighter", 1);
  }

  void Run() {
    std::jthread lease_watch([this](const std::stop_token& stop) { CountLeaseChanges(stop); });
    Measure("player_snapshot", [&] { WatchAsAPlayer(); });
    stack_.Publish("next", absl::StrReplaceAll(kPack, {{"Power, value: 10", "Power, value: 11"}}));
    Measure("upgrade", [&] { Say({"world", "upgrade", WorldAt(0), "next"}); });
    CHECK_EQ(stack_.Number(WorldAt(0), "e99999.Power"), 61);
    Measure("export", [&] { Say({"world", "export", WorldAt(0), "w.bin"}); });
    figures_.Add("large_export_megabytes",
                 static_cast<double>(std::filesystem::file_size(folder_ / "w.bin")) / 1e6);
    Measure("delete", [&] { Say({"world", "delete", WorldAt(0)}); });
    Measure("import", [&] { Say({"world", "import", "copy", "w.bin"}); });
    CHECK_EQ(stack_.Number("copy", "e99999.Power"), 61);
    Say({"world", "delete", "copy"});
    Measure("json_message", [&] { SendLargeJson(); });
    Measure("pack", [&] { UseLargestPack(); });
    Measure("effects", [&] { UseManyEffects(); });
    lease_watch = {};
    figures_.Add("large_lease_changes", lease_changes_);
    figures_.Add("large_operation_stall_ms", longest_stall_);
    figures_.Add("large_gateway_peak_megabytes", PeakMegabytes(stack_.gateway));
    figures_.Add(
        "large_resolver_peak_megabytes",
        std::max(PeakMegabytes(stack_.resolver), PeakMegabytes(stack_.second_resolver.value())));
  }

 private:
  static double PeakMegabytes(test::Service& service) {
    const std::string status =
        test::ReadFile(absl::StrCat("/proc/", service.process().pid(), "/status"));
    return std::stod(test::FindAll(status, R"(VmHWM:\s*([0-9]+))").at(0)) * 1024 / 1e6;
  }

  // If one resolver's lease lapsed, the other would take its partitions.
  void CountLeaseChanges(const std::stop_token& stop) {
    const auto shares = [this] {
      return std::pair(stack_.resolver.Metric("arbiter_leased_partitions"),
                       stack_.second_resolver.value().Metric("arbiter_leased_partitions"));
    };
    auto last = shares();
    CHECK(last.first > 0 && last.second > 0);
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
      if (const auto now = shares(); std::exchange(last, now) != now) ++lease_changes_;
    }
  }

  void Measure(const std::string& name, absl::FunctionRef<void()> work) {
    std::vector<std::string> worlds;
    while (worlds.size() < kBystanders) worlds.push_back(WorldAt(worlds.size() + 2));
    Bystander bystander(stack_, worlds);

    const Stopwatch stopwatch;
    work();
    figures_.Add(absl::StrCat("large_", name, "_s"), stopwatch.seconds());
    std::this_thread::sleep_for(std::chrono::seconds(1));
    const double stall = bystander.TakeLongestWaitMs();
    figures_.Add(absl::StrCat("large_", name, "_stall_ms"), stall);

    longest_stall_ = std::max(longest_stall_, stall);
  }

  void Say(std::vector<std::string> words) const {
    words.insert(words.begin(), {"ARBITER_SERVER=" + stack_.gateway.address(),
                                 "ARBITER_TOKEN=" + test::Token("admin"), "arbiter"});
    const test::Finished finished = test::RunToEnd(words, folder_);
    CHECK_EQ(finished.code, 0) << finished.output;
  }

  void WatchAsAPlayer() const {
    test::WebSocket socket(stack_.gateway.web_address(),
                           test::Bearer(TokenOf(auth::Role::kPlayer, "ann")));
    socket.Send(R"({"id": 1, "watch": {"worlds": ["w0"]}})");
    size_t entities = 0;
    for (v1::SessionResponse page; page.watch().cursor().empty();
         entities += page.watch().snapshot().entities_size()) {
      page = socket.Next().value_or(v1::SessionResponse());
      CHECK(page.has_watch()) << page.error().message();
    }
    CHECK_EQ(entities, kMostEntities);
    CHECK(socket.Ask(R"({"id": 2, "unwatch": {"id": 1}})", 2).has_ended());
  }

  // The first has too many values to be parsed, and the second too many commands.
  void SendLargeJson() const {
    constexpr size_t kBytes = size_t{30} << 20U;
    for (const std::string& command :
         {std::string("{},"),
          absl::StrCat(R"({"world": "w1", "key": ")", std::string(70, 'k'), R"("},)")}) {
      std::string json = R"({"requests": [)";
      while (json.size() < kBytes) json += command;
      const test::WebResponse response =
          test::WebCall(stack_.gateway.web_address(), "POST", "/v1/ExecuteBatches",
                        test::Bearer(test::Token("server")), json + "{}]}");
      CHECK(absl::StrContains(response.body, "past the limit")) << response.body;
    }
  }

  void UseLargestPack() const {
    constexpr int kMostSpells = 31'000;  // With their effects, they have nearly a million values.
    stack_.Publish("largest", PackWithSpells(kMostSpells));
    Say({"world", "create", "first", "largest"});
  }

  void UseManyEffects() const {
    // With the three that it starts with, that is nearly all that an entity can have.
    const auto fill = [](uint64_t, v1::ExecuteBatchesRequest& batch) {
      while (batch.requests_size() < 102) {
        v1::ExecuteRequest& request = *batch.add_requests();
        request.set_world(WorldAt(1));
        request.mutable_command()->mutable_apply()->set_effect("Might");
        request.mutable_command()->mutable_apply()->set_target("e0");
      }
    };
    stack_.Drive({.fill = fill, .time = std::chrono::minutes(1), .most_batches = 98});
    Say({"execute", WorldAt(1), R"({"remove": {"effect": "Might", "target": "e0"}})"});
    CHECK_EQ(stack_.Number(WorldAt(1), "e0.Power"), 50);
  }

  Figures& figures_;
  Stack stack_{Syncing::kNever, /*with_second_resolver=*/true};
  const std::filesystem::path folder_ = test::NewFolder();
  double longest_stall_ = 0;
  int lease_changes_ = 0;
};

}  // namespace

void MeasureLargeOperations(Figures& figures) { LargeOperations(figures).Run(); }

}  // namespace arbiter::bench
