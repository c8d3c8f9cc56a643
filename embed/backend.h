// What is behind the C header: the services, the sessions that are open on them, and the game's
// clock. arbiter.h says what each method does.
//
// Invariant: the store has every command that has been answered, and only whole commits. So a save
// is a copy of the store, and can be made between any two calls.

#ifndef ARBITER_EMBED_BACKEND_H_
#define ARBITER_EMBED_BACKEND_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "embed/local_session.h"
#include "embed/services.h"

namespace arbiter::embed {

class Backend {
 public:
  explicit Backend(Micros now);

  absl::Status Publish(std::string_view bundle);
  absl::Status Tick(Micros now, Micros budget);

  uint64_t Open(auth::Caller caller, gateway::WireFormat format);
  // Null if there is no such session.
  LocalSession* Find(uint64_t session) const;
  // For these two, the session must exist.
  void Close(uint64_t session) { sessions_.erase(session); }
  absl::Status Send(uint64_t session, std::string_view message);

  absl::StatusOr<std::string> Save() const;
  absl::Status Load(std::string_view save);

 private:
  void ServeInbox();

  Micros given_;  // The last time that the game gave, which the services' is never behind.
  // The sessions refer to the services, so they are destroyed first.
  std::unique_ptr<Services> services_;
  absl::flat_hash_map<uint64_t, std::shared_ptr<LocalSession>> sessions_;
  MessageQueue inbox_;
  std::vector<std::shared_ptr<LocalSession>> senders_;  // One for each message of the inbox.
  uint64_t last_session_ = 0;
};

}  // namespace arbiter::embed

#endif  // ARBITER_EMBED_BACKEND_H_
