// A gateway and a resolver on one executor, over a store in memory. They are the classes that the
// services run, so a game gets the same answers from either.

#ifndef ARBITER_EMBED_SERVICES_H_
#define ARBITER_EMBED_SERVICES_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/random/random.h"
#include "embed/tick_executor.h"
#include "services/gateway/calls/gateway.h"
#include "services/resolver/resolver.h"
#include "services/store/memory/memory_store.h"

namespace arbiter::embed {

class Services final : private gateway::Transport {
 public:
  // `saved` may be null. The services are ready when this returns.
  Services(Micros now, const internal::SavedStore* saved);
  ~Services() override { executor_.Clear(); }

  TickExecutor& executor() { return executor_; }
  store::MemoryData& data() { return data_; }
  gateway::Gateway& gateway() { return gateway_; }

  // Makes a call as an admin, and runs all that is ready.
  template <typename Response, typename Request>
  absl::StatusOr<Response> Call(const Request& request) {
    const auto answer = std::make_shared<absl::StatusOr<Response>>(
        absl::UnavailableError("the call has no answer yet"));
    gateway_.Call<Request, Response>(
        {auth::Role::kAdmin, "library"}, request,
        [answer](absl::StatusOr<Response> response) { *answer = std::move(response); });
    executor_.Run();
    return std::move(*answer);
  }

 private:
  void Listen(Listener listener) override { listener_ = std::move(listener); }
  void Send(const std::string& address, std::string_view job) override;
  void Disconnect(const std::string&) override {}

  TickExecutor executor_;
  absl::BitGen random_;  // The secrets of rolls come from this.
  absl::InsecureBitGen request_ids_;
  store::MemoryData data_{executor_, /*partitions=*/1};
  store::MemoryStore store_{data_, executor_};
  metrics::Registry registry_;
  resolver::Metrics resolver_metrics_{registry_};
  gateway::Metrics gateway_metrics_{registry_};
  Listener listener_;
  resolver::Resolver resolver_;
  gateway::Gateway gateway_;
};

}  // namespace arbiter::embed

#endif  // ARBITER_EMBED_SERVICES_H_
