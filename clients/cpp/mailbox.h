// The game's callbacks wait here until Poll runs them.
//
// No other code calls them, so the client is never halfway through a change when one runs. That is
// why a callback may call anything, and destroy anything.

#ifndef ARBITER_CLIENTS_CPP_MAILBOX_H_
#define ARBITER_CLIENTS_CPP_MAILBOX_H_

#include <deque>
#include <memory>
#include <utility>

#include "absl/functional/any_invocable.h"

namespace arbiter::client {

class Mailbox {
 public:
  // A sender's pending callbacks are dropped when the sender is destroyed.
  class Sender {
   public:
    explicit Sender(Mailbox& mailbox) : mailbox_(mailbox) {}

    // A null callback is skipped.
    template <typename Callback, typename... Arguments>
    void Post(Callback callback, Arguments... arguments) const {
      if (callback == nullptr || mailbox_.shut_) return;
      mailbox_.letters_.push_back({alive_, [callback = std::move(callback),
                                            ... arguments = std::move(arguments)]() mutable {
                                     std::move(callback)(std::move(arguments)...);
                                   }});
    }

   private:
    Mailbox& mailbox_;
    std::shared_ptr<const bool> alive_ = std::make_shared<bool>();
  };

  bool empty() const { return letters_.empty(); }

  // Runs the pending callbacks in order. Any that they post wait for the next delivery.
  void Deliver();
  // Drops the pending callbacks, and all that are posted later.
  void Shut();

 private:
  struct Letter {
    std::weak_ptr<const bool> sender;
    absl::AnyInvocable<void() &&> run;
  };

  std::deque<Letter> letters_;
  bool shut_ = false;
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_MAILBOX_H_
