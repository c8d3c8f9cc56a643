// A Session call, apart from any transport: its token, its calls and its watches. Every call over
// HTTP or WebSocket goes through one too.
//
// Threading: everything runs on the gateway's executor.

#ifndef ARBITER_SERVICES_GATEWAY_SESSION_SESSION_H_
#define ARBITER_SERVICES_GATEWAY_SESSION_SESSION_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/btree_map.h"
#include "services/auth/authenticator.h"
#include "services/gateway/calls/gateway.h"
#include "services/gateway/session/backlog_guard.h"
#include "services/gateway/session/credential.h"

namespace arbiter::gateway {

class Session : public std::enable_shared_from_this<Session> {
 public:
  // The session's transport. It owns the session, and must not destroy it during these calls.
  class Link {
   public:
    virtual ~Link() = default;
    virtual void Send(v1::SessionResponse response) = 0;
    // Equivalent to sending a response with this `id`, and with `update` as its `watch` field.
    virtual void Send(uint32_t id, const Update& update) = 0;
    // The same for the field `execute`, which is given encoded.
    virtual void SendExecuted(uint32_t id, std::string_view execute) = 0;
    // The bytes that have not gone out.
    virtual size_t unsent() const = 0;
    // Nothing is sent afterwards. With `abruptly`, the backlog is dropped too.
    virtual void End(const absl::Status& status, bool abruptly) = 0;
  };

  Session(Gateway& gateway, const auth::Authenticator& authenticator, Link& link, std::string peer);

  // If the header has no token, the caller must soon send one in a message.
  void Begin(std::string_view authorization, bool header_required);
  void OnRequest(const v1::SessionRequest& request);
  void OnUnreadable(uint32_t id, const absl::Status& why);
  // Accepts no more calls, and ends the session once the pending calls are answered.
  void Finish(const absl::Status& status);
  void End(const absl::Status& status, bool abruptly = false);

  bool authenticated() const { return counted_ != nullptr; }
  size_t max_message_bytes() const;
  absl::Status TooLarge() const;

 private:
  struct OpenWatch {
    std::shared_ptr<Watch> watch;
    std::vector<std::string> worlds;
  };

  absl::Status Accept(std::string_view authorization);
  void Authenticate(uint32_t id, const v1::Authenticate& request);
  template <typename Request, typename Response>
  void Call(uint32_t id, const Request& request, Response* (v1::SessionResponse::*field)());
  void Execute(uint32_t id, const v1::ExecuteRequest& request);
  void CountAnswer();
  void StartWatch(uint32_t id, const v1::WatchRequest& request);
  void EndWatch(uint32_t id, const absl::Status& status);
  absl::Status Charge();
  void Fail(uint32_t id, const absl::Status& status);
  void Send(uint32_t id, v1::SessionResponse response);
  // Whether the backlog has room for a message. If not, the session has been ended.
  bool HasRoom(bool is_last);

  Gateway& gateway_;
  Link& link_;
  std::shared_ptr<void> counted_;
  Credential credential_;
  BacklogGuard backlog_;
  absl::btree_map<uint32_t, OpenWatch> watches_;
  size_t unanswered_ = 0;
  int excess_ = 0;  // Calls over the rate limit, minus calls within it.
  std::optional<absl::Status> finishing_;
  bool ended_ = false;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_SESSION_SESSION_H_
