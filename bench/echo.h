// The least that a unary call can cost: a gRPC server in another process that answers at once.

#ifndef ARBITER_BENCH_ECHO_H_
#define ARBITER_BENCH_ECHO_H_

#include "clients/cpp/client.h"
#include "tests/harness/process.h"

namespace arbiter::bench {

// Prints its address, and serves until it is killed.
void ServeEcho();

class Echo {
 public:
  // Starts this program again, to run ServeEcho.
  Echo();

  const client::Client& client() const { return client_; }

 private:
  test::Process process_;
  client::Client client_;
};

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_ECHO_H_
