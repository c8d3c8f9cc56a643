#include "services/gateway/watch/viewer.h"

#include <string_view>
#include <utility>
#include <vector>

#include "absl/crc/crc32c.h"
#include "absl/strings/str_cat.h"

namespace arbiter::gateway {
namespace {

bool IsSame(const std::optional<v1::Position>& a, const std::optional<v1::Position>& b) {
  return a && b ? a->x() == b->x() && a->y() == b->y() && a->z() == b->z() : !a && !b;
}

}  // namespace

std::string RecipientNameOf(const auth::Caller& caller) {
  return absl::StrCat(auth::NameOf(caller.role), ":", caller.subject);
}

Viewer::Viewer(const auth::Caller& caller, const v1::WatchRequest& request)
    : redactor_(caller.role == auth::Role::kPlayer ? caller.subject : ""),
      recipient_name_(RecipientNameOf(caller)),
      client_(request.client()),
      interest_(request.has_interest() ? std::optional(request.interest()) : std::nullopt),
      listed_(request.interest().entities().begin(), request.interest().entities().end()) {
  const std::string filter = absl::StrCat(recipient_name_, "\n", interest_ ? "+" : "",
                                          request.interest().SerializeAsString());
  filter_ = absl::StrCat(absl::Hex(static_cast<uint32_t>(absl::ComputeCrc32c(filter))));
}

std::string Viewer::CursorAt(const store::Version& version) const {
  return absl::StrCat(version.ToString(), "/", filter_);
}

void Viewer::StartAt(const Mirror& world) {
  centre_ = CentreIn(world);
  known_.clear();
  world.ForEach([&](const v1::Entity& entity) {
    if (Wants(entity)) known_.insert(known_.end(), entity.id());
  });
}

v1::Snapshot Viewer::Snapshot(const Mirror& world, Micros now) const {
  v1::Snapshot snapshot;
  *snapshot.mutable_world() = world.Describe(now);
  if (!redactor_.player().empty()) snapshot.mutable_world()->clear_traces_left();
  snapshot.mutable_world()->set_entity_count(static_cast<uint32_t>(known_.size()));
  for (const std::string& id : known_)
    *snapshot.add_entities() = redactor_.Show(world, *world.Find(id));
  return snapshot;
}

bool Viewer::Wants(const v1::Entity& entity) const {
  const Sight sight = redactor_.SightOf(&entity.ties());
  if (!sight.entity) return false;
  if (!interest_ || sight.own || listed_.contains(entity.id())) return true;
  if (interest_->around().empty()) return false;
  if (!entity.has_position()) return true;
  const v1::Position& at = entity.position();
  return centre_ && std::hypot(at.x() - centre_->x(), at.y() - centre_->y(),
                               at.z() - centre_->z()) <= interest_->radius();
}

std::optional<v1::Position> Viewer::CentreIn(const Mirror& world) const {
  const v1::Entity* centre = interest_ ? world.Find(interest_->around()) : nullptr;
  if (redactor_.Sees(centre) && redactor_.Sees(world.Find(centre->ties().avatar())))
    centre = world.Find(centre->ties().avatar());
  return redactor_.Sees(centre) && centre->has_position() ? std::optional(centre->position())
                                                          : std::nullopt;
}

void Viewer::Begin(const Mirror& world, const internal::FeedRecord& record) {
  AddVerdicts(world, record, false);
}

void Viewer::OnEvent(const Mirror& world, SharedEvent& shared, const v1::Ties* before) {
  const v1::Event& event = shared.get();
  if (event.has_clock_changed() || (event.has_traced() && redactor_.player().empty()))
    events_.push_back(shared.Whole());
  // An upgrade's entities may be shown only once the new pack's secrets are known.
  if (event.has_pack_changed()) {
    world.ForEach([&](const v1::Entity& entity) { Review(world, entity, event, true); });
    events_.push_back(shared.Whole());
  }
  if (event.entity().empty() || event.has_entered()) return;
  const v1::Entity* entity = shared.entity();
  const Sight had = redactor_.SightOf(before);
  const Sight has = redactor_.SightOf(entity == nullptr ? nullptr : &entity->ties());

  if (entity == nullptr) {
    if (event.has_despawned() && known_.erase(event.entity()) != 0)
      events_.push_back(shared.Whole());
  } else if (event.has_spawned()) {
    if (Wants(*entity) && known_.insert(entity->id()).second) {
      v1::Event news;
      *news.mutable_spawned() = redactor_.Show(world, *entity);
      Add(std::move(news), event, entity->id());
    }
  } else {
    const bool is_sent =
        (had != has || event.has_moved()) && Review(world, *entity, event, had != has);
    if (!is_sent && known_.contains(entity->id()) && redactor_.Passes(world, event, has))
      Pass(world, shared, has);
  }

  if (had.entity == has.entity || redactor_.player().empty()) return;
  world.ForEachThatNames(event.entity(), [&](const v1::Entity& other) {
    if (known_.contains(other.id())) Review(world, other, event, true);
  });
}

void Viewer::Pass(const Mirror& world, SharedEvent& shared, Sight sight) {
  const v1::Event& event = shared.get();
  events_.push_back(shared.ShownBy(redactor_));
  // Opening or closing a container shows or hides its contents.
  if (event.container_changed().open() != event.container_changed().was_open() && !sight.own &&
      !redactor_.player().empty())
    Review(world, *shared.entity(), event, true);
}

bool Viewer::Review(const Mirror& world, const v1::Entity& entity, const v1::Event& cause,
                    bool changed) {
  const bool wanted = Wants(entity);
  if (wanted ? !known_.insert(entity.id()).second && !changed : known_.erase(entity.id()) == 0)
    return false;
  v1::Event news;
  if (wanted) {
    *news.mutable_entered() = redactor_.Show(world, entity);
  } else {
    news.mutable_left();
  }
  Add(std::move(news), cause, entity.id());
  return true;
}

void Viewer::FollowCentre(const Mirror& world, const internal::FeedRecord& record) {
  if (const std::optional<v1::Position> centre = CentreIn(world);
      IsSame(std::exchange(centre_, centre), centre))
    return;
  v1::Event cause;
  cause.set_time_us(record.time_us());
  for (const std::string& id : std::vector(known_.begin(), known_.end()))
    Review(world, *world.Find(id), cause, false);
  if (!centre_) return;
  // A little wider than the radius, so that rounding is left to Wants.
  const double reach = interest_->radius() * 1.001 + std::abs(centre_->x()) * 1e-12;
  world.ForEachWithXBetween(centre_->x() - reach, centre_->x() + reach,
                            [&](const v1::Entity& entity) { Review(world, entity, cause, false); });
}

std::vector<SharedChunk> Viewer::End(const Mirror& world, const internal::FeedRecord& record,
                                     std::vector<SharedEvent>& endings) {
  FollowCentre(world, record);
  AddVerdicts(world, record, true);
  absl::flat_hash_set<std::string_view> own;
  for (const internal::StoredRequest& request : record.requests()) {
    if (request.player() == redactor_.player()) own.insert(request.outcome().request_id());
  }
  for (SharedEvent& ending : endings) {
    if (redactor_.player().empty() || ending.get().has_world_deleted() ||
        own.contains(ending.get().request_id()))
      events_.push_back(ending.ShownBy(redactor_));
  }
  return std::exchange(events_, {});
}

void Viewer::Add(v1::Event news, const v1::Event& cause, const std::string& entity) {
  news.set_time_us(cause.time_us());
  news.set_request_id(cause.request_id());
  news.set_entity(entity);
  news.set_audience(v1::AUDIENCE_EVERYONE);
  events_.push_back(ChunkOf(news));
}

void Viewer::AddVerdicts(const Mirror& world, const internal::FeedRecord& record, bool caught_up) {
  if (client_.empty()) return;
  for (const internal::StoredRequest& request : record.requests()) {
    if (request.recipient().client() != client_ || request.recipient().caller() != recipient_name_)
      continue;
    const v1::Outcome& outcome = request.outcome();
    v1::Event event;
    event.set_time_us(outcome.time_us());
    event.set_request_id(outcome.request_id());
    event.set_audience(v1::AUDIENCE_CALLER);
    v1::Verdict& verdict = *event.mutable_verdict();
    verdict.set_key(request.recipient().key());
    verdict.set_kind(outcome.accepted() ? v1::Verdict::KIND_ACCEPTED : v1::Verdict::KIND_REJECTED);
    if (caught_up) verdict.set_kind(v1::Verdict::KIND_CAUGHT_UP);
    if (!caught_up && outcome.has_refusal()) *verdict.mutable_refusal() = outcome.refusal();
    events_.push_back(ChunkOf(redactor_.Show(world, event)));
  }
}

}  // namespace arbiter::gateway
