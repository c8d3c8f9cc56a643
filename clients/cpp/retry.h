// What is worth trying again, when, and under which key.

#ifndef ARBITER_CLIENTS_CPP_RETRY_H_
#define ARBITER_CLIENTS_CPP_RETRY_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "arbiter/v1/outcome.pb.h"
#include "clients/cpp/options.h"

namespace arbiter::client {

absl::Status ToStatus(const v1::Error& error);

// Whether the same call may succeed later.
bool IsTransient(const v1::Error& error);

// Exponential backoff, with jitter so that a gateway's clients do not all come back at once.
class Backoff {
 public:
  bool waiting() const { return Now() < until_; }

  // Starts the next wait, which is at least `hint`. Failures during a wait count as one.
  void Fail(Duration hint = {});
  void Reset() { ceiling_ = kFirst; }

 private:
  static constexpr Duration kFirst{100};
  static constexpr Duration kLongest{3000};

  Duration ceiling_ = kFirst;
  Instant until_;
};

// Keys that no other client has: a random name, a colon and a number.
class Keys {
 public:
  Keys();

  const std::string& client() const { return client_; }
  std::string Of(uint64_t number) const;
  // Returns 0 if this object did not make the key.
  uint64_t NumberOf(std::string_view key) const;

 private:
  std::string client_;
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_RETRY_H_
