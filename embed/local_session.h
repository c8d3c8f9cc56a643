// A gateway's session whose transport is a queue that the game reads.

#ifndef ARBITER_EMBED_LOCAL_SESSION_H_
#define ARBITER_EMBED_LOCAL_SESSION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "embed/message_queue.h"
#include "google/protobuf/arena.h"
#include "services/gateway/session/messages.h"
#include "services/gateway/session/session.h"

namespace arbiter::embed {

class LocalSession final : private gateway::Session::Link, private auth::Authenticator {
 public:
  LocalSession(gateway::Gateway& gateway, auth::Caller caller, gateway::WireFormat format);

  // Counts a message as waiting, unless too much already is. One that is past the caller's limit
  // ends the session.
  absl::Status Reserve(size_t bytes);
  // Serves a message that was reserved.
  void Serve(std::string_view message, google::protobuf::Arena& arena);

  // Returns false if there is none.
  bool TakeMessage(std::string& message);
  bool ended() const { return ended_; }

  // Ends the session, and lets go of its gateway.
  void Detach(const absl::Status& why);

 private:
  uint64_t keys_version() const override { return 0; }
  absl::StatusOr<auth::Caller> Identify(std::string_view,
                                        absl::FunctionRef<std::string()>) const override {
    return caller_;
  }

  void Send(v1::SessionResponse response) override;
  void Send(uint32_t id, const gateway::Update& update) override;
  void SendExecuted(uint32_t id, std::string_view execute) override;
  size_t unsent() const override { return unsent_.size(); }
  void End(const absl::Status& status, bool abruptly) override;

  auth::Caller caller_;
  const gateway::WireFormat format_;
  MessageQueue unsent_;
  size_t waiting_bytes_ = 0;
  bool ended_ = false;
  std::shared_ptr<gateway::Session> session_;
};

}  // namespace arbiter::embed

#endif  // ARBITER_EMBED_LOCAL_SESSION_H_
