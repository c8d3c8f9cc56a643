// A world's entities twice over: as the gateway has confirmed them, and as they are shown.

#ifndef ARBITER_CLIENTS_CPP_REPLICA_H_
#define ARBITER_CLIENTS_CPP_REPLICA_H_

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "arbiter/v1/service.pb.h"
#include "clients/cpp/notifier.h"

namespace arbiter::client {

using Entities = std::map<std::string, v1::Entity, std::less<>>;

// Null if there is no such entity.
const v1::Entity* FindEntity(const Entities& entities, std::string_view id);

class Replica {
 public:
  explicit Replica(const Notifier& notifier) : notifier_(notifier) {}

  const Entities& confirmed() const { return confirmed_; }
  const Entities& shown() const { return shown_; }

  // These change only the confirmed state.
  void Apply(const v1::WatchResponse& commit);
  void Clear();

  // Says that the entity's overlays have changed.
  void Touch(const std::string& id) { touched_.insert(id); }

  // Shows each entity that has changed, with whatever `lay` puts over it, and tells the listeners.
  void Show(absl::FunctionRef<void(v1::Entity&)> lay);

 private:
  const Notifier& notifier_;
  Entities confirmed_;
  Entities shown_;
  std::set<std::string> touched_;
};

}  // namespace arbiter::client

#endif  // ARBITER_CLIENTS_CPP_REPLICA_H_
