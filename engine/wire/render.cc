#include "engine/wire/render.h"

#include <variant>

#include "engine/wire/request_id.h"

namespace arbiter::engine {
namespace {

// These enums are converted by number.
static_assert(static_cast<int>(Reason::kInvalidTime) == v1::Reason_MAX);
static_assert(static_cast<int>(Ending::kRefused) == v1::Ending_MAX);
static_assert(static_cast<int>(Audience::kServer) == v1::Audience_MAX);
static_assert(static_cast<int>(CuePhase::kRemoved) == v1::Cue::Phase_MAX);

void Render(const EffectSummary& effect, const Pack& pack, v1::ActiveEffect& out) {
  out.set_handle(static_cast<uint64_t>(effect.handle));
  out.set_effect(pack.Name(effect.effect));
  out.set_source(effect.source->name());
  out.set_level(effect.level);
  out.set_stacks(effect.stacks);
  out.set_inhibited(effect.inhibited);
  out.set_expires_at_us(effect.expires_at.count());
}

void Render(const Grant& grant, const Pack& pack, v1::Grant& out) {
  out.set_handle(static_cast<uint64_t>(grant.key));
  out.set_ability(pack.Name(grant.ability));
  out.set_level(grant.level);
}

void Render(Handle run, AbilityId ability, const Pack& pack, v1::Run& out) {
  out.set_handle(static_cast<uint64_t>(run));
  out.set_ability(pack.Name(ability));
}

// The part of an entity that it has from the moment that it spawns.
template <typename Attributes>
void RenderBody(const Entity& entity, const std::optional<Position>& position,
                const Attributes& attributes, const Pack& pack, v1::Entity& out) {
  out.set_id(entity.name());
  if (entity.archetype()) out.set_archetype(pack.Name(*entity.archetype()));
  if (position) Render(*position, *out.mutable_position());
  for (const AttributeValue& value : attributes) {
    if (pack.attributes[value.key].meta) continue;
    v1::Attribute& attribute = (*out.mutable_attributes())[pack.Name(value.key)];
    attribute.set_base(value.base);
    attribute.set_current(value.current);
  }
}

struct PayloadRenderer {
  const Event& event;
  const Pack& pack;
  v1::Event& out;

  void operator()(const RequestCompleted& e) const {
    Render(e.completion, pack, *out.mutable_completion());
  }
  void operator()(const EffectAdded& e) const {
    Render(e.effect, pack, *out.mutable_effect_added());
  }
  void operator()(const EffectChanged& e) const {
    Render(e.effect, pack, *out.mutable_effect_changed());
  }
  void operator()(const AbilityGranted& e) const {
    Render(e.grant, pack, *out.mutable_ability_granted());
  }
  void operator()(const AbilityRevoked& e) const {
    Render(e.grant, pack, *out.mutable_ability_revoked());
  }
  void operator()(const AbilityStarted& e) const {
    Render(e.handle, e.ability, pack, *out.mutable_ability_started());
  }
  void operator()(const Spawned& e) const {
    RenderBody(*event.entity, e.position, e.attributes, pack, *out.mutable_spawned());
  }
  void operator()(const Moved& e) const { Render(e.position, *out.mutable_moved()); }
  void operator()(const Despawned&) const { out.mutable_despawned(); }

  void operator()(const AttributeChanged& e) const {
    v1::AttributeChanged& changed = *out.mutable_attribute_changed();
    changed.set_attribute(pack.Name(e.attribute));
    changed.set_base(e.base);
    changed.set_current(e.current);
    changed.set_previous(e.previous);
  }

  void operator()(const TagChanged& e) const {
    out.mutable_tag_changed()->set_tag(pack.Name(e.tag));
    out.mutable_tag_changed()->set_count(e.count);
  }

  void operator()(const CueFired& e) const {
    v1::Cue& cue = *out.mutable_cue();
    cue.set_tag(pack.Name(e.tag));
    cue.set_phase(static_cast<v1::Cue::Phase>(e.phase));
    cue.set_source(e.source->name());
  }

  void operator()(const EffectRemoved& e) const {
    v1::EffectRemoved& removed = *out.mutable_effect_removed();
    removed.set_handle(static_cast<uint64_t>(e.handle));
    removed.set_effect(pack.Name(e.effect));
    removed.set_expired(e.expired);
  }

  void operator()(const AbilityEnded& e) const {
    v1::AbilityEnded& ended = *out.mutable_ability_ended();
    ended.set_handle(static_cast<uint64_t>(e.handle));
    ended.set_ability(pack.Name(e.ability));
    ended.set_ending(static_cast<v1::Ending>(e.ending));
  }

  void operator()(const EventSent& e) const {
    v1::EventSent& sent = *out.mutable_event_sent();
    sent.set_event(pack.Name(e.event));
    sent.set_source(e.source->name());
    sent.set_amount(e.amount);
  }

  void operator()(const Failure& e) const {
    out.mutable_failure()->set_rule(e.rule);
    Render(e.refusal, pack, *out.mutable_failure()->mutable_refusal());
  }
};

}  // namespace

void Render(const Event& event, const Pack& pack, v1::Event& out) {
  out.set_time_us(event.time.count());
  out.set_request_id(FormatRequestId(event.request));
  if (event.entity != nullptr) out.set_entity(event.entity->name());
  out.set_audience(static_cast<v1::Audience>(event.audience));
  std::visit(PayloadRenderer{event, pack, out}, event.payload);
}

void Render(const Entity& entity, const WorldState& state, v1::Entity& out) {
  const Pack& pack = state.pack();
  RenderBody(entity, entity.placement().position, entity.attributes(), pack, out);
  for (const TagCount& count : entity.tags()) {
    if (count.held > 0) (*out.mutable_tags())[pack.Name(count.key)] = count.held;
  }
  for (const ActiveEffect& effect : entity.effects()) {
    Render(EffectSummary(effect, state.Find(effect.source)), pack, *out.add_effects());
  }
  for (const Grant& grant : entity.grants()) Render(grant, pack, *out.add_grants());
  for (const Run& run : entity.runs()) Render(run.key, run.ability, *run.pack, *out.add_runs());
}

void Render(const Refusal& refusal, const Pack& pack, v1::Refusal& out) {
  out.set_reason(static_cast<v1::Reason>(refusal.reason));
  out.set_message(refusal.message);
  out.set_ready_at_us(refusal.ready_at.count());
  if (refusal.attribute) out.set_attribute(pack.Name(*refusal.attribute));
}

void Render(const Completion& completion, const Pack& pack, v1::Completion& out) {
  out.set_ending(static_cast<v1::Ending>(completion.ending));
  if (completion.refusal) Render(*completion.refusal, pack, *out.mutable_refusal());
}

void Render(const Position& position, v1::Position& out) {
  out.set_x(position.x);
  out.set_y(position.y);
  out.set_z(position.z);
}

}  // namespace arbiter::engine
