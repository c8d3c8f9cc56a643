// What one filtered watcher knows of a world, and the events that are on their way to it.
//
// Invariant: between commits, the watcher knows exactly the mirror's entities that pass its filter.
// It may be owed some of their newest positions. So a new viewer can be made for the present
// version, and carry on from there.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "services/gateway/watch/filter.h"
#include "services/gateway/watch/mirror.h"
#include "services/gateway/watch/shared_event.h"

namespace arbiter::gateway {

class ViewerIndex;

// The newest positions and facings, as events that all viewers of one version share.
class NewestPositions {
 public:
  explicit NewestPositions(const Mirror& world) : world_(world) {}

  // Call this whenever the world has changed.
  void Reset(int64_t time_us);
  SharedEvent& Of(const Mirrored& entity, v1::Event::KindCase kind);

 private:
  struct Newest {
    explicit Newest(const Mirror& world) : shared(world, event) {}

    v1::Event event;
    SharedEvent shared;
  };

  const Mirror& world_;
  int64_t time_us_ = 0;
  absl::node_hash_map<std::pair<const Mirrored*, v1::Event::KindCase>, Newest> events_;
};

class Viewer {
 public:
  // The viewer is in `index` for as long as it lives. `serial` orders viewers.
  Viewer(Filter filter, const Mirror& world, ViewerIndex& index, uint64_t serial);
  ~Viewer();
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;

  const Filter& filter() const { return filter_; }
  uint64_t serial() const { return serial_; }
  const std::optional<Point>& centre() const { return centre_; }
  const absl::flat_hash_set<const Mirrored*>& known() const { return known_; }

  // While this is set, a position replaces the last one, and waits for PayPositions.
  void HoldPositions(bool hold) { holds_positions_ = hold; }
  bool owes_positions() const { return !owed_.empty(); }
  void OweAllPositions();
  void PayPositions(NewestPositions& newest);

  // An event of an entity that the viewer knows, or may now want. Its arguments are the mirror's.
  void OnEvent(SharedEvent& shared, const Mirrored& entity, const v1::Ties* before);
  // A quicker OnEvent, for a move of a known entity. Returns false if it cannot tell.
  bool PassIfWellInside(SharedEvent& moved, const Mirrored& entity);
  // Sends a known entity again, since more or less of it can be seen.
  void Resend(const Mirrored& entity, const v1::Event& cause) { Review(entity, cause, true); }
  void ResendAll(const v1::Event& cause);
  // Call this at the end of a commit that changed the entity at the centre, or its body.
  void FollowCentre(int64_t time_us);
  // Sends an event with no further check.
  void Add(SharedEvent& shared);

  std::vector<SharedChunk> TakeEvents();

 private:
  using Position = std::pair<const Mirrored*, v1::Event::KindCase>;

  bool IsWellInside(const Mirrored& entity) const;
  void ForEachCandidate(Mirror::Visitor visit) const;
  void Pass(SharedEvent& shared, const Mirrored& entity, Sight sight);
  // Makes the entity enter or leave the view, if it should. With `changed`, an entity that stays is
  // sent again. Returns whether anything was sent.
  bool Review(const Mirrored& entity, const v1::Event& cause, bool changed);
  void ReviewInOrder(std::vector<const Mirrored*> entities, const v1::Event& cause, bool changed);
  bool Learn(const Mirrored& entity);
  bool Forget(const Mirrored& entity);
  void CancelPositions(const Mirrored& entity);
  // Sends `news` as an event of the entity, with the time and request of its cause.
  void AddNews(v1::Event news, const v1::Event& cause, const Mirrored& entity);
  Form FormFor(const v1::Event& event);
  void SetCentre();

  const Filter filter_;
  const Mirror& world_;
  ViewerIndex& index_;
  const uint64_t serial_;

  // A little less than the radius, so that rounding is left to the filter.
  double inner_radius_squared_ = 0;
  std::optional<Point> centre_;  // As of the last commit.
  std::string body_;             // Of the entity at the centre.
  absl::flat_hash_set<const Mirrored*> known_;
  bool holds_positions_ = false;
  absl::flat_hash_set<Position> owed_;

  std::vector<SharedChunk> events_;
  // Of the last of `events_`.
  v1::Audience last_audience_{};
  int64_t last_time_us_ = 0;
  absl::InlinedVector<char, 32> last_request_;  // Every event is compared with it.
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_H_
