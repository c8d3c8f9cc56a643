// What one filtered watcher is sent of a world: what it may see, within its interest, with the
// verdicts and completions of its own commands.
//
// Invariant: between commits, the watcher knows exactly the mirror's entities that pass its filter.
// So a new viewer can be made for any version that a watcher has had, and carry on from there.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_set.h"
#include "services/auth/tokens.h"
#include "services/gateway/watch/mirror.h"
#include "services/gateway/watch/redactor.h"
#include "services/gateway/watch/shared_event.h"

namespace arbiter::gateway {

// The caller's role and subject, in the form that the field VerdictRecipient.caller stores.
std::string RecipientNameOf(const auth::Caller& caller);

class Viewer {
 public:
  Viewer(const auth::Caller& caller, const v1::WatchRequest& request);

  // A cursor is good only for a viewer with the same filter.
  std::string CursorAt(const store::Version& version) const;

  void StartAt(const Mirror& world);
  // Call this only after StartAt.
  v1::Snapshot Snapshot(const Mirror& world, Micros now) const;

  // Call these three in order for each commit. End returns the events to send. `endings` are the
  // commit's completions, and any deletion.
  void Begin(const Mirror& world, const internal::FeedRecord& record);
  void OnEvent(const Mirror& world, SharedEvent& shared, const v1::Ties* before);
  std::vector<SharedChunk> End(const Mirror& world, const internal::FeedRecord& record,
                               std::vector<SharedEvent>& endings);

 private:
  bool Wants(const v1::Entity& entity) const;
  std::optional<v1::Position> CentreIn(const Mirror& world) const;
  void Pass(const Mirror& world, SharedEvent& shared, Sight sight);
  // Makes the entity enter or leave the view, if it should. With `changed`, an entity that stays is
  // sent again. Returns whether anything was sent.
  bool Review(const Mirror& world, const v1::Entity& entity, const v1::Event& cause, bool changed);
  void FollowCentre(const Mirror& world, const internal::FeedRecord& record);
  // Sends `news` as an event of the entity, with the time and request of its cause.
  void Add(v1::Event news, const v1::Event& cause, const std::string& entity);
  void AddVerdicts(const Mirror& world, const internal::FeedRecord& record, bool caught_up);

  Redactor redactor_;
  std::string recipient_name_;
  std::string client_;
  std::optional<v1::Interest> interest_;
  absl::flat_hash_set<std::string> listed_;
  std::string filter_;

  std::optional<v1::Position> centre_;  // As of the last commit.
  absl::btree_set<std::string> known_;
  std::vector<SharedChunk> events_;
};

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_VIEWER_H_
