// Arbiter in this process, by libarbiter. Its connections are the same as those to a gateway.
//
//   ABSL_ASSIGN_OR_RETURN(LocalBackend backend, LocalBackend::Create(ReadFile("game.pack")));
//   Connection connection = backend.Connect({.subject = "ann"});
//
// Use a backend and its connections from one thread. Polling any of them ticks the backend.

#ifndef ARBITER_CLIENTS_CPP_LOCAL_LOCAL_BACKEND_H_
#define ARBITER_CLIENTS_CPP_LOCAL_LOCAL_BACKEND_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cpp/connection.h"

struct ArbiterBackend;

namespace arbiter::client {

// Who a connection is: what its token would say.
struct LocalCaller {
  std::string role = "player";
  std::string subject;
  std::vector<std::string> worlds = {"*"};  // Empty is all, for a role other than player.
  std::string interest;                     // If set, all that its watches get, as JSON.

  static LocalCaller Admin(std::string subject = "host") {
    return {"admin", std::move(subject), {}};
  }
};

// The backend lasts while any copy of this does, or any of its connections.
class LocalBackend {
 public:
  // `bundle` is the bytes of a file from `arbiter bundle`.
  static absl::StatusOr<LocalBackend> Create(std::string_view bundle);

  absl::Status Publish(std::string_view bundle) const;
  absl::StatusOr<std::string> Save() const;
  // Connections come back by themselves. An error changes nothing.
  absl::Status Load(std::string_view save) const;

  // `options` needs no token.
  Connection Connect(LocalCaller caller, Options options = {}) const;
  // A session for each call, such as for a player whose messages come over the game's own network.
  Dialer Dial(LocalCaller caller) const;

 private:
  explicit LocalBackend(std::shared_ptr<ArbiterBackend> backend) : backend_(std::move(backend)) {}

  std::shared_ptr<ArbiterBackend> backend_;
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_LOCAL_LOCAL_BACKEND_H_
