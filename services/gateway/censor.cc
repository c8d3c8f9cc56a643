#include "services/gateway/censor.h"

#include <optional>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "services/gateway/references.h"
#include "services/runtime/errors.h"

namespace arbiter::gateway {
namespace {

bool Shows(const google::protobuf::Map<std::string, v1::Visibility>& secrets,
           const std::string& name, Sight sight) {
  const auto secret = secrets.find(name);
  return secret == secrets.end() || (secret->second == v1::VISIBILITY_OWNER && sight.own);
}

bool ShowsField(const Mirror& world, const std::string& name, Sight sight) {
  return Shows(world.secrets().fields(), name, sight);
}

bool ShowsSlot(const Mirror& world, const std::string& entity, const v1::SlotChanged& slot,
               Sight sight) {
  const auto& containers = world.Find(entity)->containers();
  return Shows(world.secrets().containers(), slot.container(), sight) &&
         (sight.own || containers.at(slot.container()).open());
}

bool ShowsRun(const Mirror& world, const std::string& ability, Sight sight) {
  return sight.own && !absl::c_linear_search(world.secrets().abilities(), ability);
}

}  // namespace

Sight Censor::SightOf(const v1::Ties* ties) const {
  if (ties == nullptr) return {};
  if (player_.empty()) return {.entity = true, .effects = true};
  const bool own = ties->player() == player_;
  if (ties->visible_to() != v1::VISIBILITY_EVERYONE &&
      (ties->visible_to() != v1::VISIBILITY_OWNER || !own))
    return {};
  return {.entity = true,
          .effects = ties->replication() == v1::REPLICATION_FULL ||
                     (ties->replication() == v1::REPLICATION_MIXED && own),
          .own = own};
}

v1::Entity Censor::Show(const Mirror& world, const v1::Entity& entity) const {
  v1::Entity shown = entity;
  if (player_.empty()) return shown;
  const Sight sight = SightOf(&entity.ties());
  const auto is_hidden = [&](const auto& field) { return !ShowsField(world, field.first, sight); };
  google::protobuf::erase_if(*shown.mutable_attributes(), is_hidden);
  google::protobuf::erase_if(*shown.mutable_properties(), is_hidden);
  google::protobuf::erase_if(*shown.mutable_runs(), [&](const v1::Run& run) {
    return !ShowsRun(world, run.ability(), sight);
  });
  google::protobuf::erase_if(*shown.mutable_containers(), [&](const auto& entry) {
    return !Shows(world.secrets().containers(), entry.first, sight);
  });
  if (!sight.effects) shown.clear_effects();
  if (!sight.own) {
    for (auto& [name, container] : *shown.mutable_containers()) {
      if (!container.open()) container.clear_stacks();
    }
    shown.clear_grants();
    shown.clear_ability_sets();
    shown.mutable_ties()->clear_player();
  }
  VisitReferences(shown, [&](std::string& id) { HideStranger(world, id); });
  return shown;
}

bool Censor::Passes(const Mirror& world, const v1::Event& event, Sight sight) const {
  if (player_.empty()) return true;
  switch (event.kind_case()) {
    case v1::Event::kTagChanged:
    case v1::Event::kCue:
    case v1::Event::kMoved:
    case v1::Event::kTurned:
    case v1::Event::kTiesChanged:
    case v1::Event::kMontage:
      return true;
    case v1::Event::kAttributeChanged:
      return ShowsField(world, event.attribute_changed().attribute(), sight);
    case v1::Event::kAttributeRemoved:
      return ShowsField(world, event.attribute_removed(), sight);
    case v1::Event::kPropertyChanged:
      return ShowsField(world, event.property_changed().property(), sight);
    case v1::Event::kEffectAdded:
    case v1::Event::kEffectChanged:
    case v1::Event::kEffectRemoved:
      return sight.effects;
    case v1::Event::kAbilityGranted:
    case v1::Event::kAbilityRevoked:
    case v1::Event::kGrantChanged:
    case v1::Event::kSetGranted:
    case v1::Event::kSetRevoked:
    case v1::Event::kItemsRejected:
      return sight.own;
    case v1::Event::kContainerChanged:
      return Shows(world.secrets().containers(), event.container_changed().container(), sight);
    case v1::Event::kItemAdded:
      return ShowsSlot(world, event.entity(), event.item_added(), sight);
    case v1::Event::kItemChanged:
      return ShowsSlot(world, event.entity(), event.item_changed(), sight);
    case v1::Event::kItemRemoved:
      return ShowsSlot(world, event.entity(), event.item_removed(), sight);
    case v1::Event::kAbilityStarted:
      return ShowsRun(world, event.ability_started().ability(), sight);
    case v1::Event::kAbilityEnded:
      return ShowsRun(world, event.ability_ended().ability(), sight);
    default:
      return false;
  }
}

v1::Event Censor::Show(const Mirror& world, const v1::Event& event) const {
  v1::Event shown = event;
  if (player_.empty()) return shown;
  VisitReferences(shown, [&](std::string& id) { HideStranger(world, id); });
  if (shown.has_ties_changed() && shown.ties_changed().player() != player_)
    shown.mutable_ties_changed()->clear_player();
  if (shown.completion().has_refusal()) Reword(*shown.mutable_completion()->mutable_refusal());
  if (shown.has_items_rejected()) Reword(*shown.mutable_items_rejected()->mutable_refusal());
  if (shown.verdict().has_refusal()) Reword(*shown.mutable_verdict()->mutable_refusal());
  return shown;
}

void Censor::HideStranger(const Mirror& world, std::string& id) const {
  if (!Sees(world.Find(id))) id.clear();
}

bool DiffersBetweenPlayers(const Mirror& world, v1::Event event) {
  bool differs = event.has_ties_changed();
  VisitReferences(event, [&](const std::string& id) {
    const v1::Entity* named = world.Find(id);
    differs |= named != nullptr && named->ties().visible_to() == v1::VISIBILITY_OWNER;
  });
  return differs;
}

void Reword(v1::Refusal& refusal) {
  refusal.set_message(absl::AsciiStrToLower(
      absl::StrReplaceAll(v1::Reason_Name(refusal.reason()), {{"REASON_", ""}, {"_", " "}})));
}

void Reword(v1::Outcome& outcome) {
  if (outcome.has_refusal()) Reword(*outcome.mutable_refusal());
  if (outcome.completion().has_refusal()) Reword(*outcome.mutable_completion()->mutable_refusal());
}

absl::Status Reworded(absl::Status status) {
  if (!IsServiceFault(status.code()) || absl::IsResourceExhausted(status)) return status;
  const absl::Status plain(status.code(), "the service cannot take this now");
  const std::optional<std::chrono::milliseconds> hint = RetryHint(status);
  return hint ? WithRetryHint(plain, *hint) : plain;
}

}  // namespace arbiter::gateway
