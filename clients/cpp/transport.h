// What carries a session's messages. Arbiter has them for gRPC, WebSocket and its library, and a
// game can write its own over its engine's socket. docs/connect/client-unreal.md has one.

#ifndef ARBITER_CLIENTS_CPP_TRANSPORT_H_
#define ARBITER_CLIENTS_CPP_TRANSPORT_H_

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "absl/status/status.h"
#include "clients/cpp/options.h"

namespace arbiter::client {

// One attempt to connect, and the connection that it makes. Destroying it hangs up. Only the thread
// that polls calls it, and nothing but Wait may block.
class Transport {
 public:
  virtual ~Transport() = default;

  // Sends one whole message. Those that come before the connection is open must wait for it.
  virtual void Send(const std::string& message) = 0;
  // Adds the whole messages that have arrived. An error says why there will be no more.
  virtual absl::Status Receive(std::deque<std::string>& messages) = 0;
  // For PollUntil: blocks until there may be something to receive.
  virtual void Wait(Duration limit) { std::this_thread::sleep_for(limit); }
};

// Starts to connect. It is called again after each break.
using Dialer = std::function<std::unique_ptr<Transport>()>;

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_TRANSPORT_H_
