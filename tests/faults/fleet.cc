#include "tests/faults/fleet.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/str_join.h"

namespace arbiter::test {

Fleet::Fleet(std::string redis_url, std::vector<std::string> flags)
    : redis_url_(std::move(redis_url)), flags_(std::move(flags)) {
  while (resolvers_.size() < 3) resolvers_.push_back(Start(false, "127.0.0.1:0"));
  while (gateways_.size() < 2) gateways_.push_back(Start(true, "127.0.0.1:0"));
  AwaitHealth();
}

std::vector<std::string> Fleet::AddressesOf(const std::vector<Service>& services) {
  std::vector<std::string> addresses;
  std::ranges::transform(services, std::back_inserter(addresses), &Service::address);
  return addresses;
}

Service Fleet::Start(bool gateway, const std::string& address) const {
  std::vector<std::string> flags = flags_;
  flags.push_back("--listen=" + address);
  return gateway ? Service::Gateway(redis_url_, absl::StrJoin(AddressesOf(resolvers_), ","), flags)
                 : Service::Resolver(redis_url_, flags);
}

void Fleet::StartAgain(Service& service) {
  service = Start(absl::c_linear_search(gateway_addresses(), service.address()), service.address());
}

void Fleet::AwaitHealth() const {
  CHECK(Eventually([this] {
    return absl::c_all_of(gateways_, std::mem_fn(&Service::ready)) &&
           absl::c_all_of(resolvers_, [](const Service& resolver) {
             return resolver.ready() && resolver.Metric("arbiter_leased_partitions") >= 21;
           });
  }));
}

}  // namespace arbiter::test
