// What one watch asks for and may see. A filter has no state, and judges a world as it is now.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_FILTER_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_FILTER_H_

#include <optional>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "arbiter/v1/service.pb.h"
#include "common/micros.h"
#include "services/auth/caller.h"
#include "services/gateway/watch/grid.h"
#include "services/gateway/watch/redactor.h"

namespace arbiter::gateway {

// The caller's role and subject, in the form that the field VerdictRecipient.caller stores.
std::string RecipientNameOf(const auth::Caller& caller);

class Filter {
 public:
  Filter(const auth::Caller& caller, const v1::WatchRequest& request);

  const Redactor& redactor() const { return redactor_; }
  // Empty unless the watcher is a player.
  const std::string& player() const { return redactor_.player(); }
  const std::string& recipient_name() const { return recipient_name_; }
  const std::string& client() const { return client_; }
  const std::optional<v1::Interest>& interest() const { return interest_; }
  bool has_radius() const { return interest_ && !interest_->around().empty(); }
  bool omits_positions() const { return omits_positions_; }
  Micros position_interval() const { return position_interval_; }
  bool compact() const { return compact_; }

  // Equal for watches that are sent the same events.
  const std::string& key() const { return key_; }
  // What follows the version in a cursor. It is equal for watches that have the same replica.
  const std::string& cursor_suffix() const { return cursor_suffix_; }

  // The entity at the centre of the radius: the one that it is around, or its body. May be null.
  const v1::Entity* CentreIn(const WorldView& world) const;
  bool Wants(const v1::Entity& entity, const std::optional<Point>& centre) const;
  v1::Entity Show(const WorldView& world, const v1::Entity& entity) const;

 private:
  Redactor redactor_;
  std::string recipient_name_;
  std::string client_;
  std::optional<v1::Interest> interest_;
  absl::flat_hash_set<std::string> listed_;
  bool omits_positions_;
  Micros position_interval_;
  bool compact_;
  std::string key_;
  std::string cursor_suffix_;
};

// None if the entity is null or has no position.
std::optional<Point> PositionOf(const v1::Entity* entity);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_FILTER_H_
