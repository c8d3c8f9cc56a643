// A game server's commands, sent a frame at a time on one `ExecuteBatches` stream.
//
//   Batcher batcher({.address = "127.0.0.1:7400", .token = [] { return CurrentToken(); }});
//   while (serving) {
//     batcher.Poll();
//     batcher.Add("pit", Activate("orc", "Attack"),
//                 [](absl::StatusOr<v1::Outcome> outcome) { ... });
//     batcher.Flush();
//   }
//
// Use it from one thread. Callbacks run only within Poll and PollUntil. They may call anything, and
// may destroy the batcher.

#ifndef ARBITER_CLIENTS_CPP_BATCHER_H_
#define ARBITER_CLIENTS_CPP_BATCHER_H_

#include <cstddef>
#include <memory>
#include <string>

#include "absl/functional/any_invocable.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "arbiter/v1/service.pb.h"
#include "clients/cpp/commands.h"
#include "clients/cpp/options.h"

namespace arbiter::client {

class Batcher {
 public:
  // Gets the outcome, which may be a refusal, or the gateway's error for that one command. If the
  // stream stays broken for the retry limit, it gets UNAVAILABLE for a command that was never sent,
  // and UNKNOWN for one that was.
  using Callback = absl::AnyInvocable<void(absl::StatusOr<v1::Outcome>) &&>;

  // Once this many commands are pending, another gets RESOURCE_EXHAUSTED.
  static constexpr size_t kMaxPending = 200'000;

  // The first Poll starts to connect.
  explicit Batcher(Options options);
  Batcher(const Batcher&) = delete;
  Batcher& operator=(const Batcher&) = delete;
  // Callbacks that have not run are dropped. To have them run, Close and Poll first.
  ~Batcher();

  // Queues a command for the next Flush. Its callback runs exactly once. It takes effect at most
  // once, since a request without a key is given one.
  void Add(v1::ExecuteRequest request, Callback callback = nullptr);
  void Add(const std::string& world, v1::Command command, Callback callback = nullptr);

  // Sends what is queued as one batch, or as several if it is too much for one. It does not block,
  // or wait for earlier replies. Batches that a break leaves unanswered are sent again, in order.
  void Flush();

  // Takes in what has arrived, and runs the callbacks that are due. Call it every frame.
  void Poll();
  // Blocks and polls. False if the limit passed, or the batcher closed, before `done` held.
  [[nodiscard]] bool PollUntil(absl::FunctionRef<bool()> done,
                               Duration limit = std::chrono::seconds(30));

  // Ends every command that has no answer, with CANCELLED.
  void Close();

  State state() const;
  // Why the stream is not open.
  const absl::Status& error() const;
  // How many commands have no answer yet.
  size_t pending() const;

 private:
  class Queue;

  std::shared_ptr<Queue> queue_;
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_BATCHER_H_
