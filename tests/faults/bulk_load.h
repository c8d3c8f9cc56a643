// Keeps a few worlds of the Game's pack busy with batches, and checks that each command counts
// once.

#ifndef ARBITER_TESTS_FAULTS_BULK_LOAD_H_
#define ARBITER_TESTS_FAULTS_BULK_LOAD_H_

#include <atomic>
#include <cstddef>
#include <deque>
#include <string>
#include <thread>
#include <vector>

#include "tests/faults/audit.h"
#include "tests/harness/caller.h"

namespace arbiter::test {

class BulkLoad {
 public:
  // The pack must have been published. It makes its worlds, and starts.
  explicit BulkLoad(const std::vector<std::string>& gateways);
  ~BulkLoad() { sending_ = false; }

  // Stops, and adds what it finds.
  void Finish(Findings& findings);

 private:
  struct Counts {
    std::string world;
    size_t sent = 0;
    size_t accepted = 0;
  };

  void Send(Counts& counts);
  // Leaves in `batch` the commands that got no outcome.
  static void Attempt(const Caller& caller, v1::ExecuteBatchesRequest& batch, Counts& counts);

  std::deque<Caller> callers_;
  std::deque<Counts> worlds_;
  std::atomic<bool> sending_ = true;
  std::vector<std::jthread> senders_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_FAULTS_BULK_LOAD_H_
