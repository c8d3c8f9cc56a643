#include "services/gateway/watch/fan_out.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace arbiter::gateway {
namespace {

class Dispatcher {
 public:
  Dispatcher(const internal::FeedRecord& record, Mirror& world, const ViewerIndex& index,
             const FanOutHooks& hooks)
      : record_(record), world_(world), index_(index), hooks_(hooks) {}

  void Run() {
    SendVerdicts(/*caught_up=*/false);
    world_.Apply(record_,
                 [this](const v1::Event& event, const Mirrored* entity, const v1::Ties* before) {
                   if (entity != nullptr) {
                     OnEntityEvent(event, *entity, before);
                   } else {
                     OnWorldEvent(event);
                   }
                 });
    for (Viewer* viewer : off_centre_) Use(viewer).FollowCentre(record_.time_us());
    hooks_.after_changes();
    SendVerdicts(/*caught_up=*/true);
    SendEndings();
  }

 private:
  Viewer& Use(Viewer* viewer) const {
    hooks_.before(*viewer);
    return *viewer;
  }

  void Send(SharedEvent& shared, const Viewers& viewers) const {
    for (Viewer* viewer : viewers) Use(viewer).Add(shared);
  }

  void SendOwn(SharedEvent& shared, const Viewers& viewers) const {
    for (Viewer* viewer : viewers) hooks_.before_own(*viewer);
    Send(shared, viewers);
  }

  void OnWorldEvent(const v1::Event& event) const {
    SharedEvent shared(world_, event);
    // An upgrade's entities may be shown only once the new pack's secrets are known.
    if (event.has_pack_changed()) {
      for (Viewer* viewer : index_.all()) Use(viewer).ResendAll(event);
    }
    if (event.has_pack_changed() || event.has_clock_changed()) Send(shared, index_.all());
    if (event.has_traced()) Send(shared, index_.OfPlayer(""));
  }

  void OnEntityEvent(const v1::Event& event, const Mirrored& entity, const v1::Ties* before) {
    const bool comes_or_goes = event.has_spawned() || event.has_despawned();
    const bool is_retied = comes_or_goes || event.has_ties_changed();
    if (is_retied || event.has_moved() || event.has_entered())
      index_.FindCentredOn(entity.id(), off_centre_);
    if (event.has_entered()) return;

    SharedEvent shared(world_, event);
    if (event.has_traced()) OnWorldEvent(event);
    concerned_.assign(index_.Knowing(entity).begin(), index_.Knowing(entity).end());
    if (event.has_moved()) {
      // Most moves leave the entity where the viewers that know it still want it.
      std::erase_if(concerned_,
                    [&](Viewer* viewer) { return Use(viewer).PassIfWellInside(shared, entity); });
      index_.FindNear(entity, concerned_);
    }
    if (is_retied && !event.has_despawned()) index_.FindInterested(entity, concerned_);
    for (Viewer* viewer : concerned_) Use(viewer).OnEvent(shared, entity, before);
    if (is_retied)
      ResendNamers(event, before, event.has_despawned() ? nullptr : &entity.entity().ties());
  }

  // A player is given an entity's ID only while it can see that entity.
  void ResendNamers(const v1::Event& event, const v1::Ties* before, const v1::Ties* after) {
    world_.ForEachThatNames(event.entity(), [&](const Mirrored& namer) {
      concerned_.assign(index_.Knowing(namer).begin(), index_.Knowing(namer).end());
      for (Viewer* viewer : concerned_) {
        const Redactor& redactor = viewer->filter().redactor();
        if (!redactor.player().empty() &&
            redactor.SightOf(before).entity != redactor.SightOf(after).entity)
          Use(viewer).Resend(namer, event);
      }
    });
  }

  void SendVerdicts(bool caught_up) const {
    for (const internal::StoredRequest& request : record_.requests()) {
      if (!request.has_recipient()) continue;
      const Viewers& viewers =
          index_.OfClient(request.recipient().caller(), request.recipient().client());
      if (viewers.empty()) continue;
      const v1::Outcome& outcome = request.outcome();
      v1::Event event;
      event.set_time_us(outcome.time_us());
      event.set_request_id(outcome.request_id());
      event.set_audience(v1::AUDIENCE_CALLER);
      v1::Verdict& verdict = *event.mutable_verdict();
      verdict.set_key(request.recipient().key());
      verdict.set_kind(outcome.accepted() ? v1::Verdict::KIND_ACCEPTED
                                          : v1::Verdict::KIND_REJECTED);
      if (caught_up) verdict.set_kind(v1::Verdict::KIND_CAUGHT_UP);
      if (!caught_up && outcome.has_refusal()) *verdict.mutable_refusal() = outcome.refusal();
      SharedEvent shared(world_, event);
      SendOwn(shared, viewers);
    }
  }

  void SendEndings() const {
    absl::flat_hash_map<std::string_view, const std::string*> players;  // By request.
    for (const internal::StoredRequest& request : record_.requests()) {
      if (!request.player().empty()) players[request.outcome().request_id()] = &request.player();
    }
    for (const v1::Event& event : record_.events()) {
      if (!event.has_completion() && !event.has_world_deleted()) continue;
      SharedEvent shared(world_, event);
      Send(shared, event.has_completion() ? index_.OfPlayer("") : index_.all());
      if (const auto player = players.find(event.request_id());
          event.has_completion() && player != players.end())
        SendOwn(shared, index_.OfPlayer(*player->second));
    }
  }

  const internal::FeedRecord& record_;
  Mirror& world_;
  const ViewerIndex& index_;
  const FanOutHooks& hooks_;
  std::vector<Viewer*> concerned_;  // A copy, since viewers change the index as they go.
  std::vector<Viewer*> off_centre_;
};

}  // namespace

void FanOut(const internal::FeedRecord& record, Mirror& world, const ViewerIndex& index,
            const FanOutHooks& hooks) {
  Dispatcher(record, world, index, hooks).Run();
}

}  // namespace arbiter::gateway
