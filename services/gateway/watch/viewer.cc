#include "services/gateway/watch/viewer.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "services/gateway/watch/viewer_index.h"

namespace arbiter::gateway {

void NewestPositions::Reset(int64_t time_us) {
  time_us_ = time_us;
  events_.clear();
}

SharedEvent& NewestPositions::Of(const Mirrored& entity, v1::Event::KindCase kind) {
  const auto [entry, is_new] = events_.try_emplace({&entity, kind}, world_);
  if (v1::Event& event = entry->second.event; is_new) {
    event.set_time_us(time_us_);
    event.set_entity(entity.id());
    event.set_audience(v1::AUDIENCE_EVERYONE);
    if (kind == v1::Event::kMoved) *event.mutable_moved() = entity.entity().position();
    if (kind == v1::Event::kTurned) *event.mutable_turned() = entity.entity().facing();
  }
  return entry->second.shared;
}

Viewer::Viewer(Filter filter, const Mirror& world, ViewerIndex& index, uint64_t serial)
    : filter_(std::move(filter)), world_(world), index_(index), serial_(serial) {
  if (const std::optional<v1::Interest>& interest = filter_.interest())
    inner_radius_squared_ = interest->radius() * interest->radius() * 0.999;
  index_.Add(*this);
  SetCentre();
  ForEachCandidate([&](const Mirrored& entity) {
    if (filter_.Wants(entity.entity(), centre_)) Learn(entity);
  });
}

Viewer::~Viewer() {
  for (const Mirrored* entity : known_) index_.NoteForgotten(*this, *entity);
  index_.MoveCentre(*this, centre_, std::nullopt);
  index_.ChangeBody(*this, body_, "");
  index_.Remove(*this);
}

// It may visit an entity twice.
void Viewer::ForEachCandidate(Mirror::Visitor visit) const {
  const std::optional<v1::Interest>& interest = filter_.interest();
  if (!interest) {
    world_.ForEach(visit);
    return;
  }
  world_.ForEachOfPlayer(filter_.player(), visit);
  for (const std::string& id : interest->entities()) {
    if (const Mirrored* listed = world_.Locate(id)) visit(*listed);
  }
  if (filter_.has_radius()) world_.ForEachWithoutPosition(visit);
  if (centre_) world_.ForEachNear(*centre_, interest->radius(), visit);
}

void Viewer::SetCentre() {
  if (!filter_.has_radius()) return;
  const std::optional<Point> centre = PositionOf(filter_.CentreIn(world_));
  index_.MoveCentre(*this, std::exchange(centre_, centre), centre);
  const v1::Entity* around = world_.Find(filter_.interest()->around());
  const std::string_view body = around == nullptr ? std::string_view() : around->ties().avatar();
  if (body == body_) return;
  index_.ChangeBody(*this, body_, body);
  body_ = body;
}

void Viewer::OweAllPositions() {
  if (filter_.omits_positions()) return;
  for (const Mirrored* entity : known_) {
    if (entity->position()) owed_.emplace(entity, v1::Event::kMoved);
    if (entity->entity().has_facing()) owed_.emplace(entity, v1::Event::kTurned);
  }
}

void Viewer::PayPositions(NewestPositions& newest) {
  std::vector<Position> owed(owed_.begin(), owed_.end());
  owed_.clear();
  std::ranges::sort(owed, {},
                    [](const Position& each) { return std::tie(each.first->id(), each.second); });
  for (const auto& [entity, kind] : owed) Add(newest.Of(*entity, kind));
}

bool Viewer::IsWellInside(const Mirrored& entity) const {
  const std::optional<Point>& at = entity.position();
  return at && centre_ && SquaredDistance(*at, *centre_) < inner_radius_squared_;
}

bool Viewer::PassIfWellInside(SharedEvent& moved, const Mirrored& entity) {
  if (!IsWellInside(entity)) return false;
  Pass(moved, entity, {});
  return true;
}

void Viewer::OnEvent(SharedEvent& shared, const Mirrored& entity, const v1::Ties* before) {
  const v1::Event& event = shared.get();
  if (event.has_despawned()) {
    if (Forget(entity)) Add(shared);
  } else if (event.has_spawned()) {
    if (!filter_.Wants(entity.entity(), centre_) || !Learn(entity)) return;
    v1::Event news;
    *news.mutable_spawned() = filter_.Show(world_, entity.entity());
    AddNews(std::move(news), event, entity);
  } else {
    const Redactor& redactor = filter_.redactor();
    const Sight sight = redactor.SightOf(&entity.entity().ties());
    const bool changed = event.has_ties_changed() && sight != redactor.SightOf(before);
    if ((changed || event.has_moved()) && Review(entity, event, changed)) return;
    if (known_.contains(&entity) && redactor.Passes(world_, event, sight))
      Pass(shared, entity, sight);
  }
}

void Viewer::Pass(SharedEvent& shared, const Mirrored& entity, Sight sight) {
  const v1::Event& event = shared.get();
  if (event.has_moved() || event.has_turned()) {
    if (filter_.omits_positions()) return;
    if (holds_positions_) {
      owed_.emplace(&entity, event.kind_case());
      return;
    }
  }
  Add(shared);
  // Opening or closing a container shows or hides its contents.
  if (event.has_container_changed() &&
      event.container_changed().open() != event.container_changed().was_open() && !sight.own &&
      !filter_.player().empty())
    Review(entity, event, true);
}

void Viewer::ResendAll(const v1::Event& cause) {
  std::vector<const Mirrored*> entities(known_.begin(), known_.end());
  ForEachCandidate([&](const Mirrored& entity) { entities.push_back(&entity); });
  ReviewInOrder(std::move(entities), cause, true);
}

void Viewer::FollowCentre(int64_t time_us) {
  const std::optional<Point> before = centre_;
  SetCentre();
  if (centre_ == before) return;
  std::vector<const Mirrored*> crossed;
  for (const Mirrored* entity : known_) {
    if (!IsWellInside(*entity) && !filter_.Wants(entity->entity(), centre_))
      crossed.push_back(entity);
  }
  if (centre_) {
    world_.ForEachNear(*centre_, filter_.interest()->radius(), [&](const Mirrored& entity) {
      if (!known_.contains(&entity)) crossed.push_back(&entity);
    });
  }
  if (crossed.empty()) return;
  v1::Event cause;
  cause.set_time_us(time_us);
  ReviewInOrder(std::move(crossed), cause, false);
}

void Viewer::ReviewInOrder(std::vector<const Mirrored*> entities, const v1::Event& cause,
                           bool changed) {
  std::ranges::sort(entities, {}, &Mirrored::id);
  entities.erase(std::ranges::unique(entities).begin(), entities.end());
  for (const Mirrored* entity : entities) Review(*entity, cause, changed);
}

bool Viewer::Review(const Mirrored& entity, const v1::Event& cause, bool changed) {
  const bool wanted = filter_.Wants(entity.entity(), centre_);
  if (wanted ? !Learn(entity) && !changed : !Forget(entity)) return false;
  v1::Event news;
  if (wanted) {
    CancelPositions(entity);
    *news.mutable_entered() = filter_.Show(world_, entity.entity());
  } else {
    news.mutable_left();
  }
  AddNews(std::move(news), cause, entity);
  return true;
}

bool Viewer::Learn(const Mirrored& entity) {
  if (!known_.insert(&entity).second) return false;
  index_.NoteKnown(*this, entity);
  return true;
}

bool Viewer::Forget(const Mirrored& entity) {
  if (known_.erase(&entity) == 0) return false;
  index_.NoteForgotten(*this, entity);
  CancelPositions(entity);
  return true;
}

void Viewer::CancelPositions(const Mirrored& entity) {
  for (const v1::Event::KindCase kind : {v1::Event::kMoved, v1::Event::kTurned})
    owed_.erase({&entity, kind});
}

void Viewer::AddNews(v1::Event news, const v1::Event& cause, const Mirrored& entity) {
  news.set_time_us(cause.time_us());
  news.set_request_id(cause.request_id());
  news.set_entity(entity.id());
  news.set_audience(v1::AUDIENCE_EVERYONE);
  const Form form = FormFor(news);
  events_.push_back(ChunkOf(news, form));
}

void Viewer::Add(SharedEvent& shared) {
  const Form form = FormFor(shared.get());
  events_.push_back(shared.ShownBy(filter_.redactor(), form));
}

Form Viewer::FormFor(const v1::Event& event) {
  if (!filter_.compact()) return Form::kPlain;
  if (!events_.empty() && event.audience() == last_audience_ && event.time_us() == last_time_us_ &&
      event.request_id() == std::string_view(last_request_.data(), last_request_.size()))
    return Form::kCompactFollowing;
  last_audience_ = event.audience();
  last_time_us_ = event.time_us();
  last_request_.assign(event.request_id().begin(), event.request_id().end());
  return Form::kCompact;
}

std::vector<SharedChunk> Viewer::TakeEvents() {
  std::vector<SharedChunk> events(std::make_move_iterator(events_.begin()),
                                  std::make_move_iterator(events_.end()));
  constexpr size_t kKeptCapacity = 64;
  events_.clear();
  if (events_.capacity() > kKeptCapacity) events_.shrink_to_fit();
  return events;
}

}  // namespace arbiter::gateway
