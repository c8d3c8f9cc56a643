#include "cli/load/skirmish.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/random/distributions.h"
#include "absl/random/random.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/load/driver.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/util/time_util.h"
#include "services/runtime/json.h"

namespace arbiter::cli {
namespace {

using Stub = client::Client::Stub;

// If the run is interrupted, its worlds expire by themselves.
constexpr int kExpirySeconds = 60;
// A gateway reads no further ahead on one stream.
constexpr uint64_t kMaxInFlight = 20'000;
constexpr auto kQuantiles = std::to_array<std::pair<const char*, double>>(
    {{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"max", 1}});

uint64_t Sum(const std::map<std::string, uint64_t>& counts) {
  uint64_t sum = 0;
  for (const auto& [name, count] : counts) sum += count;
  return sum;
}

double RateOf(const Tally& tally) {
  return static_cast<double>(tally.accepted + Sum(tally.refused)) / tally.time.count();
}
double Milliseconds(const Tally& tally, double share) {
  return tally.latencies.Quantile(share).count() * 1e3;
}

void PrintProgress(const Tally& tally) {
  std::cerr << absl::StreamFormat("%4.0f s  %9.0f commands/s  p99 %.1f ms  %d errors\n",
                                  tally.time.count(), RateOf(tally), Milliseconds(tally, 0.99),
                                  Sum(tally.failed));
}

std::string AsText(const Tally& tally) {
  std::string text = absl::StrFormat("%.0f commands a second, for %.1f s\n%12d accepted\n",
                                     RateOf(tally), tally.time.count(), tally.accepted);
  for (const auto& [reason, count] : tally.refused)
    absl::StrAppendFormat(&text, "%12d refused: %s\n", count, reason);
  for (const auto& [error, count] : tally.failed)
    absl::StrAppendFormat(&text, "%12d failed: %s\n", count, error);
  absl::StrAppend(&text, "\nBatches answered within\n", tally.latencies.Draw());
  for (const auto& [name, share] : kQuantiles)
    absl::StrAppendFormat(&text, "%s %.2f ms%s", name, Milliseconds(tally, share),
                          share < 1 ? ", " : "\n");
  return text;
}

absl::StatusOr<std::string> AsJson(const Tally& tally) {
  google::protobuf::Struct report;
  auto& fields = *report.mutable_fields();
  fields["seconds"].set_number_value(tally.time.count());
  fields["commandsPerSecond"].set_number_value(RateOf(tally));
  fields["accepted"].set_number_value(static_cast<double>(tally.accepted));
  for (const auto& [key, counts] :
       {std::pair("refused", &tally.refused), std::pair("failed", &tally.failed)}) {
    auto& entries = *fields[key].mutable_struct_value()->mutable_fields();
    for (const auto& [name, count] : *counts)
      entries[name].set_number_value(static_cast<double>(count));
  }
  for (const auto& [name, share] : kQuantiles)
    (*fields["latencyMs"].mutable_struct_value()->mutable_fields())[name].set_number_value(
        Milliseconds(tally, share));
  ABSL_ASSIGN_OR_RETURN(const std::string text, ToJson(report));
  return text + "\n";
}

class Skirmish {
 public:
  Skirmish(const client::Client& client, const SkirmishOptions& options)
      : client_(client), options_(options) {}

  ~Skirmish() {
    for (const std::string& world : worlds_) {
      v1::DeleteWorldRequest request;
      request.set_world(world);
      if (!client_.Call(&Stub::DeleteWorld, request).ok()) break;
    }
  }

  absl::Status SetUp() {
    const std::string run =
        absl::StrCat(absl::Hex(absl::Uniform<uint32_t>(absl::BitGen()), absl::kZeroPad8));
    while (worlds_.size() < options_.worlds)
      ABSL_RETURN_IF_ERROR(AddWorld(absl::StrCat("load-", run, "-", worlds_.size())));
    // A misspelt ability would otherwise fail every command.
    v1::ExecuteBatchesRequest batch;
    Fill(0, batch);
    v1::ExecuteRequest& trial = *batch.mutable_requests()->rbegin();
    trial.set_dry_run(true);
    return client_.Call(&Stub::Execute, trial).status();
  }

  absl::StatusOr<Tally> Play() const {
    const uint64_t batch_size = options_.entities + (manual() ? 1 : 0);
    return Drive(
        client_,
        {.fill = [this](uint64_t number, v1::ExecuteBatchesRequest& batch) { Fill(number, batch); },
         .time = options_.time,
         .rate = options_.rate / static_cast<double>(batch_size),
         .window = std::clamp<uint64_t>(kMaxInFlight / batch_size, 1, options_.worlds),
         .on_progress = PrintProgress});
  }

 private:
  bool manual() const { return options_.advance.count() > 0; }
  std::string EntityAt(uint32_t index) const {
    return absl::StrCat("e", index % options_.entities);
  }

  absl::Status AddWorld(const std::string& world) {
    v1::CreateWorldRequest create;
    create.set_world(world);
    create.set_pack(options_.pack);
    create.set_clock(manual() ? v1::CLOCK_MANUAL : v1::CLOCK_REAL_TIME);
    create.mutable_expire_after()->set_seconds(kExpirySeconds + options_.worlds / 10);
    ABSL_RETURN_IF_ERROR(client_.Call(&Stub::CreateWorld, create).status());
    worlds_.push_back(world);
    v1::ExecuteRequest populate;
    populate.set_world(world);
    for (uint32_t i = 0; i < options_.entities; ++i) {
      v1::Spawn& spawn =
          *populate.mutable_command()->mutable_atomic()->add_commands()->mutable_spawn();
      spawn.set_entity(EntityAt(i));
      spawn.set_archetype(options_.archetype);
      spawn.mutable_position()->set_x(i);
    }
    ABSL_ASSIGN_OR_RETURN(const v1::ExecuteResponse spawned,
                          client_.Call(&Stub::Execute, populate));
    return spawned.outcome().accepted()
               ? absl::OkStatus()
               : absl::FailedPreconditionError("cannot spawn the entities: " +
                                               spawned.outcome().refusal().message());
  }

  void Fill(uint64_t number, v1::ExecuteBatchesRequest& batch) const {
    batch.Clear();
    const auto add = [&]() -> v1::Command& {
      v1::ExecuteRequest& request = *batch.add_requests();
      request.set_world(worlds_[number % worlds_.size()]);
      request.set_key(absl::StrCat(number, ":", batch.requests_size()));
      return *request.mutable_command();
    };
    if (manual())
      *add().mutable_advance()->mutable_by() =
          google::protobuf::util::TimeUtil::MicrosecondsToDuration(options_.advance.count());
    for (uint32_t i = 0; i < options_.entities; ++i) {
      v1::Activate& activate = *add().mutable_activate();
      activate.set_entity(EntityAt(i));
      activate.set_ability(options_.ability);
      activate.add_targets(EntityAt(i + 1));
    }
  }

  const client::Client& client_;
  const SkirmishOptions& options_;
  std::vector<std::string> worlds_;
};

}  // namespace

absl::StatusOr<bool> PlaySkirmish(const client::Client& client, const SkirmishOptions& options) {
  Skirmish skirmish(client, options);
  ABSL_RETURN_IF_ERROR(skirmish.SetUp());
  ABSL_ASSIGN_OR_RETURN(const Tally tally, skirmish.Play());
  ABSL_ASSIGN_OR_RETURN(const std::string text, options.json ? AsJson(tally) : AsText(tally));
  std::cout << text << std::flush;
  return tally.failed.empty();
}

}  // namespace arbiter::cli
