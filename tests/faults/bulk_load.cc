#include "tests/faults/bulk_load.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "clients/cpp/commands.h"
#include "tests/harness/services.h"

namespace arbiter::test {
namespace {

// At most 10,000 commands a second in all.
constexpr int kBusyWorlds = 4;
constexpr int kBatchCommands = 250;
constexpr auto kBatchInterval = std::chrono::milliseconds(100);
constexpr auto kBatchRetryLimit = std::chrono::seconds(20);

}  // namespace

BulkLoad::BulkLoad(const std::vector<std::string>& gateways) {
  const std::string token = Token("server");
  for (const std::string& address : gateways) callers_.emplace_back(address, token);
  const Caller admin(gateways.front(), Token("admin"));
  for (int i = 0; i < kBusyWorlds; ++i) {
    Counts& counts = worlds_.emplace_back(absl::StrCat("busy", i));
    CHECK_OK(admin.Call(&Stub::CreateWorld, Text(Game::Creation(counts.world))));
    CHECK_OK(admin.Call(&Stub::Execute, Text(Game::Spawn(counts.world, "teller"))));
    senders_.emplace_back([this, &counts] { Send(counts); });
  }
}

void BulkLoad::Send(Counts& counts) {
  for (size_t gateway = 0; sending_;) {
    v1::ExecuteBatchesRequest batch;
    while (batch.requests_size() < kBatchCommands) {
      v1::ExecuteRequest& request = *batch.add_requests();
      request.set_world(counts.world);
      request.set_key(absl::StrCat(++counts.sent));
      *request.mutable_command() = client::Activate("teller", "Count");
    }
    const auto limit = std::chrono::steady_clock::now() + kBatchRetryLimit;
    for (auto now = limit - kBatchRetryLimit; !batch.requests().empty() && now < limit;
         now = std::chrono::steady_clock::now()) {
      Attempt(callers_[gateway++ % callers_.size()], batch, counts);
      std::this_thread::sleep_until(now + kBatchInterval);
    }
  }
}

void BulkLoad::Attempt(const Caller& caller, v1::ExecuteBatchesRequest& batch, Counts& counts) {
  const auto context = caller.StreamContext();
  context->set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(2));
  const auto stream = caller.stub().ExecuteBatches(context.get());
  v1::ExecuteBatchesResponse response;
  const bool answered = stream->Write(batch) && stream->WritesDone() && stream->Read(&response);
  stream->Finish();
  if (!answered) return;
  v1::ExecuteBatchesRequest left;
  for (int i = 0; i < batch.requests_size(); ++i) {
    counts.accepted += response.results(i).outcome().accepted() ? 1 : 0;
    if (!response.results(i).has_outcome()) *left.add_requests() = batch.requests(i);
  }
  batch = std::move(left);
}

void BulkLoad::Finish(Findings& findings) {
  sending_ = false;
  senders_.clear();
  for (const Counts& counts : worlds_) {
    const auto ran =
        static_cast<size_t>(Game::kMana - callers_.front().Number(counts.world, "teller.Mana"));
    findings.acknowledged += counts.accepted;
    findings.lost += counts.accepted - std::min(ran, counts.accepted);
    findings.doubled += ran - std::min(ran, counts.sent);
    if (ran < counts.accepted || ran > counts.sent || counts.accepted == 0)
      findings.violations.push_back(absl::StrCat(counts.world, " ran ", ran, " of ", counts.sent,
                                                 " commands, and acknowledged ", counts.accepted));
  }
}

}  // namespace arbiter::test
