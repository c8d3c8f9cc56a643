#include "cli/load/driver.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <thread>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"

namespace arbiter::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Stream = grpc::ClientReaderWriter<v1::ExecuteBatchesRequest, v1::ExecuteBatchesResponse>;

// How long after the run's end the last reply may come.
constexpr auto kPatience = std::chrono::seconds(60);
// An error's text can hold an ID, so the number of distinct errors needs a bound.
constexpr size_t kMaxErrorsNamed = 10;

class Driver {
 public:
  Driver(const LoadPlan& plan, Stream& stream) : plan_(plan), stream_(stream) {}

  Tally Run() && {
    plan_.rate > 0 ? RunPaced() : RunFlatOut();
    tally_.time = Clock::now() - start_;
    return std::move(tally_);
  }

 private:
  // The window is refilled a quarter at a time, so that batches share packets.
  void RunFlatOut() {
    std::deque<Clock::time_point> sent_at;
    for (;; sent_at.pop_front()) {
      const Clock::time_point now = Clock::now();
      if (sent_at.size() <= plan_.window * 3 / 4 && now - start_ < plan_.time)
        sent_at.insert(sent_at.end(), Send(plan_.window - sent_at.size()), now);
      if (sent_at.empty() || !Receive(sent_at.front())) break;
    }
    stream_.WritesDone();
  }

  void RunPaced() {
    const std::jthread sender([this] {
      while (DueOf(sent_) - start_ < plan_.time) {
        std::this_thread::sleep_until(DueOf(sent_));
        if (Send(1) == 0) break;
      }
      stream_.WritesDone();
    });
    while (Receive(DueOf(tally_.latencies.count()))) {
    }
  }

  Clock::time_point DueOf(uint64_t number) const {
    return start_ + std::chrono::duration_cast<Clock::duration>(
                        Latencies::Seconds(static_cast<double>(number) / plan_.rate));
  }

  // Returns how many batches were sent.
  size_t Send(size_t wanted) {
    const size_t count = std::min<uint64_t>(wanted, plan_.most_batches - sent_);
    for (size_t done = 0; done < count; ++done) {
      plan_.fill(sent_++, request_);
      grpc::WriteOptions options;
      if (done + 1 < count) options.set_buffer_hint();
      if (!stream_.Write(request_, options)) return done;
    }
    return count;
  }

  bool Receive(Clock::time_point since) {
    if (!stream_.Read(&response_)) return false;
    const Clock::time_point now = Clock::now();
    tally_.latencies.Add(now - since);
    for (const v1::ExecuteBatchesResponse::Result& result : response_.results()) Count(result);
    if (plan_.on_progress && now - start_ >= tally_.time + std::chrono::seconds(1)) {
      tally_.time = now - start_;
      plan_.on_progress(tally_);
    }
    return true;
  }

  void Count(const v1::ExecuteBatchesResponse::Result& result) {
    if (result.outcome().accepted()) {
      ++tally_.accepted;
    } else if (result.has_outcome()) {
      ++tally_.refused[absl::AsciiStrToLower(
          absl::StripPrefix(v1::Reason_Name(result.outcome().refusal().reason()), "REASON_"))];
    } else {
      const std::string& error = result.error().message();
      ++tally_.failed[tally_.failed.size() < kMaxErrorsNamed || tally_.failed.contains(error)
                          ? error
                          : "other errors"];
    }
  }

  const LoadPlan& plan_;
  Stream& stream_;
  const Clock::time_point start_ = Clock::now();
  uint64_t sent_ = 0;
  v1::ExecuteBatchesRequest request_;
  v1::ExecuteBatchesResponse response_;
  Tally tally_;
};

}  // namespace

absl::StatusOr<Tally> Drive(const client::Client& client, const LoadPlan& plan) {
  const std::unique_ptr<grpc::ClientContext> context = client.NewContext();
  context->set_deadline(std::chrono::system_clock::now() +
                        std::chrono::ceil<std::chrono::seconds>(plan.time) + kPatience);
  const std::unique_ptr<Stream> stream = client.stub().ExecuteBatches(context.get());
  Tally tally = Driver(plan, *stream).Run();
  ABSL_RETURN_IF_ERROR(client::FromGrpc(stream->Finish()));
  return tally;
}

}  // namespace arbiter::cli
