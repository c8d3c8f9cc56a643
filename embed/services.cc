#include "embed/services.h"

#include <tuple>

namespace arbiter::embed {
namespace {

const char* const kResolverName = "local";

}  // namespace

Services::Services(Micros now, const internal::SavedStore* saved)
    : executor_(now),
      resolver_({executor_,
                 executor_,
                 executor_,
                 executor_,
                 store_,
                 random_,
                 resolver_metrics_,
                 {.address = kResolverName, .host = {.compresses_feed = false}}}),
      gateway_({executor_,
                executor_,
                executor_,
                executor_,
                store_,
                *this,
                request_ids_,
                gateway_metrics_,
                {.resolvers = {kResolverName}, .watch_delay = Micros(0)}}) {
  if (saved != nullptr) data_.Restore(*saved);
  executor_.Run();
}

void Services::Send(const std::string&, std::string_view job) {
  internal::Job parsed;
  std::ignore = parsed.ParseFromString(job);  // The router has just encoded it.
  resolver_.Submit(std::move(parsed), [this](internal::JobResult result) {
    executor_.Post(
        [this, result = std::move(result)] { listener_.on_result(kResolverName, result); });
  });
}

}  // namespace arbiter::embed
