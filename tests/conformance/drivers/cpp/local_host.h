// The library in a driver: the runner's session, and faults between the client and its transport.

#ifndef ARBITER_TESTS_CONFORMANCE_DRIVERS_CPP_LOCAL_HOST_H_
#define ARBITER_TESTS_CONFORMANCE_DRIVERS_CPP_LOCAL_HOST_H_

#include <memory>
#include <string>
#include <vector>

#include "clients/cpp/local/local_backend.h"

namespace arbiter::test {

class LocalHost {
 public:
  explicit LocalHost(const std::string& bundle_path);

  client::Dialer Player(const std::string& subject);
  // The messages for the runner.
  std::vector<std::string> Poll();
  void Obey(const std::vector<std::string>& words);

 private:
  class Link;

  client::LocalBackend backend_;
  std::unique_ptr<client::Transport> admin_;
  client::Duration delay_{};
  bool holds_up_ = false;
  bool holds_down_ = false;
  bool is_cut_ = true;
  int cuts_ = 0;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_CONFORMANCE_DRIVERS_CPP_LOCAL_HOST_H_
