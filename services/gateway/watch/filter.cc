#include "services/gateway/watch/filter.h"

#include <cmath>
#include <cstdint>

#include "absl/crc/crc32c.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/util/time_util.h"

namespace arbiter::gateway {

std::string RecipientNameOf(const auth::Caller& caller) {
  return absl::StrCat(auth::NameOf(caller.role), ":", caller.subject);
}

Filter::Filter(const auth::Caller& caller, const v1::WatchRequest& request)
    : redactor_(caller.role == auth::Role::kPlayer ? caller.subject : ""),
      recipient_name_(RecipientNameOf(caller)),
      client_(request.client()),
      omits_positions_(request.omit_positions()),
      position_interval_(
          google::protobuf::util::TimeUtil::DurationToMicroseconds(request.position_interval())),
      compact_(request.compact()) {
  if (caller.interest != nullptr) {
    interest_ = *caller.interest;
  } else if (request.has_interest()) {
    interest_ = request.interest();
  }
  if (interest_) listed_.insert(interest_->entities().begin(), interest_->entities().end());
  const std::string replica = absl::StrCat(recipient_name_, "\n", omits_positions_ ? "-" : "",
                                           interest_ ? "+" + interest_->SerializeAsString() : "");
  cursor_suffix_ =
      absl::StrCat("/", absl::Hex(static_cast<uint32_t>(absl::ComputeCrc32c(replica))));
  key_ =
      absl::StrCat(client_, "\n", position_interval_.count(), compact_ ? "c" : "", "\n", replica);
}

const v1::Entity* Filter::CentreIn(const WorldView& world) const {
  const v1::Entity* around = has_radius() ? world.Find(interest_->around()) : nullptr;
  if (!redactor_.Sees(around)) return nullptr;
  const v1::Entity* body =
      around->ties().avatar().empty() ? nullptr : world.Find(around->ties().avatar());
  return redactor_.Sees(body) ? body : around;
}

bool Filter::Wants(const v1::Entity& entity, const std::optional<Point>& centre) const {
  const Sight sight = redactor_.SightOf(&entity.ties());
  if (!sight.entity) return false;
  if (!interest_ || sight.own || (!listed_.empty() && listed_.contains(entity.id()))) return true;
  if (!has_radius()) return false;
  if (!entity.has_position()) return true;
  const v1::Position& at = entity.position();
  return centre && std::hypot(at.x() - centre->x, at.y() - centre->y, at.z() - centre->z) <=
                       interest_->radius();
}

v1::Entity Filter::Show(const WorldView& world, const v1::Entity& entity) const {
  v1::Entity shown = redactor_.Show(world, entity);
  if (omits_positions_) {
    shown.clear_position();
    shown.clear_facing();
  }
  return shown;
}

std::optional<Point> PositionOf(const v1::Entity* entity) {
  return entity != nullptr && entity->has_position() ? std::optional(Point::Of(entity->position()))
                                                     : std::nullopt;
}

}  // namespace arbiter::gateway
