// Finds the viewers that an event may concern, so that the work for an event does not grow with the
// number of watchers in its world. Viewers keep their own entries up to date.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_INDEX_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_INDEX_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "services/gateway/watch/grid.h"
#include "services/gateway/watch/mirror.h"

namespace arbiter::gateway {

class Viewer;

// In no particular order.
using Viewers = absl::flat_hash_set<Viewer*>;

template <typename Key>
class ViewersBy {
 public:
  void Set(const Key& key, Viewer& viewer, bool is_member) {
    if (is_member) {
      groups_[key].insert(&viewer);
    } else if (const auto group = groups_.find(key); group != groups_.end()) {
      group->second.erase(&viewer);
      if (group->second.empty()) groups_.erase(group);
    }
  }

  const Viewers& operator[](const Key& key) const {
    const auto group = groups_.find(key);
    return group == groups_.end() ? none_ : group->second;
  }

 private:
  absl::flat_hash_map<Key, Viewers> groups_;
  Viewers none_;
};

class ViewerIndex {
 public:
  void Add(Viewer& viewer) { Set(viewer, true); }
  void Remove(Viewer& viewer) { Set(viewer, false); }
  void NoteKnown(Viewer& viewer, const Mirrored& entity) { knowing_.Set(&entity, viewer, true); }
  void NoteForgotten(Viewer& viewer, const Mirrored& entity) {
    knowing_.Set(&entity, viewer, false);
  }
  // Spares viewers that are all about to go from taking their entities out one by one.
  void ForgetAll() { knowing_ = {}; }
  void MoveCentre(Viewer& viewer, const std::optional<Point>& from, const std::optional<Point>& to);
  void ChangeBody(Viewer& viewer, std::string_view from, std::string_view to);

  const Viewers& all() const { return all_; }
  const Viewers& Knowing(const Mirrored& entity) const { return knowing_[&entity]; }
  // "" stands for servers.
  const Viewers& OfPlayer(const std::string& player) const { return by_player_[player]; }
  const Viewers& OfClient(const std::string& recipient_name, const std::string& client) const;
  const Viewers& WithKey(const std::string& key) const { return by_key_[key]; }

  // Each appends to `found`.
  // The viewers whose radius is around the entity, or around its possessor.
  void FindCentredOn(const std::string& id, std::vector<Viewer*>& found) const;
  // Those that do not know the entity, and may want it for where it is, or for any reason.
  void FindNear(const Mirrored& entity, std::vector<Viewer*>& found) const;
  void FindInterested(const Mirrored& entity, std::vector<Viewer*>& found) const;

 private:
  struct Centres {
    Grid<Viewer*> grid;
    double widest_radius = 0;
  };

  void Set(Viewer& viewer, bool is_present);

  Viewers all_;
  Viewers without_interest_;
  Viewers with_radius_;
  ViewersBy<const Mirrored*> knowing_;
  ViewersBy<std::string> by_player_;
  ViewersBy<std::string> by_client_;
  ViewersBy<std::string> by_key_;
  ViewersBy<std::string> by_listed_entity_;
  ViewersBy<std::string> by_centre_;
  ViewersBy<std::string> by_body_;
  std::map<double, Centres> centres_;  // By the size of their cells.
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_INDEX_H_
