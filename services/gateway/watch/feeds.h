// The feeds of all the worlds that are being watched, each with one subscription to the store.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_FEEDS_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_FEEDS_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/container/btree_map.h"
#include "services/gateway/core/environment.h"
#include "services/gateway/routing/router.h"
#include "services/gateway/watch/send_pace.h"
#include "services/gateway/watch/watch.h"
#include "services/runtime/time_slicer.h"

namespace arbiter::gateway {

class Filter;
class FilteredFeed;

class WorldFeed;

class Feeds {
 public:
  Feeds(Environment& env, Router& router);

  // Call this only after the store has been reached.
  void Add(const std::string& world, const std::shared_ptr<Watch>& watch,
           std::optional<store::Version> cursor);
  void Add(const std::string& world, const std::shared_ptr<Watch>& watch, Filter filter,
           std::string cursor);

 private:
  void Check();

  Environment& env_;
  Router& router_;
  TimeSlicer slicer_{env_.clock, env_.executor};
  SendPace pace_{env_};
  absl::btree_map<std::string, std::shared_ptr<WorldFeed>> feeds_;
  absl::btree_map<std::string, std::shared_ptr<FilteredFeed>> filtered_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_FEEDS_H_
