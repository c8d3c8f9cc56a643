// Two gateways and three resolvers as real processes. Each can be started again at its address.

#ifndef ARBITER_TESTS_FAULTS_FLEET_H_
#define ARBITER_TESTS_FAULTS_FLEET_H_

#include <string>
#include <vector>

#include "tests/harness/services.h"

namespace arbiter::test {

class Fleet {
 public:
  // `flags` go to every service.
  explicit Fleet(std::string redis_url, std::vector<std::string> flags = {});

  std::vector<Service>& gateways() { return gateways_; }
  std::vector<Service>& resolvers() { return resolvers_; }
  std::vector<std::string> gateway_addresses() const { return AddressesOf(gateways_); }

  // One of those, whose process has ended.
  void StartAgain(Service& service);
  // Waits until all are ready, and each resolver has its share.
  void AwaitHealth() const;

 private:
  static std::vector<std::string> AddressesOf(const std::vector<Service>& services);
  Service Start(bool gateway, const std::string& address) const;

  const std::string redis_url_;
  const std::vector<std::string> flags_;
  std::vector<Service> resolvers_;
  std::vector<Service> gateways_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_FAULTS_FLEET_H_
