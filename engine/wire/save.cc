#include "engine/wire/save.h"

#include <cmath>
#include <variant>

#include "absl/functional/overload.h"
#include "engine/wire/render.h"
#include "engine/wire/request_id.h"

namespace arbiter::engine {
namespace {

template <typename Id>
uint64_t Serial(Id id) {
  return static_cast<uint64_t>(id);
}

void Save(const Timer& timer, v1::StoredTimer& out) {
  out.set_due_us(timer.due.count());
  out.set_order(timer.order);
}

void Save(const Value& value, v1::StoredValue& out) {
  std::visit(absl::Overload{
                 [](std::monostate) {},
                 [&](double number) { out.set_number(number); },
                 [&](bool boolean) { out.set_boolean(boolean); },
                 [&](EntityId id) { out.set_entity(Serial(id)); },
                 [&](const EntityList& ids) {
                   v1::StoredValue::Entities& entities = *out.mutable_entities();
                   for (const EntityId id : ids) entities.add_serials(Serial(id));
                 },
             },
             value);
}

void Save(const CallerValues& values,
          google::protobuf::RepeatedPtrField<v1::StoredCallerValue>& out) {
  for (const CallerValue& value : values) {
    v1::StoredCallerValue& stored = *out.Add();
    stored.set_name(value.name);
    stored.set_value(value.value);
  }
}

void Save(const AttributeValue& value, const Pack& pack, v1::StoredEntity::Attribute& out) {
  const Attribute& def = pack.attributes[value.key];
  out.set_name(pack.Name(value.key));
  out.set_base(value.base);
  if (value.current != value.base) out.mutable_current()->set_value(value.current);
  if (std::isfinite(value.min) && !def.min->constant) out.mutable_min()->set_value(value.min);
  if (std::isfinite(value.max) && !def.max->constant) out.mutable_max()->set_value(value.max);
}

void Save(const ActiveEffect& effect, const Pack& pack, v1::StoredEffect& out) {
  out.set_handle(Serial(effect.key));
  out.set_effect(pack.Name(effect.effect));
  out.set_source(Serial(effect.source));
  out.set_level(effect.level);
  out.set_stacks(effect.stacks);
  out.set_inhibited(effect.inhibited);
  out.set_duration_us(effect.duration.count());
  out.set_period_us(effect.period.count());
  if (effect.expiry) Save(*effect.expiry, *out.mutable_expiry());
  if (effect.tick) Save(*effect.tick, *out.mutable_tick());
  Save(effect.values, *out.mutable_values());
  for (const Value& snapshot : effect.snapshots) Save(snapshot, *out.add_snapshots());
  out.mutable_magnitudes()->Assign(effect.magnitudes.begin(), effect.magnitudes.end());
}

void Save(const Run& run, v1::StoredRun& out) {
  out.set_handle(Serial(run.key));
  out.set_ability(run.pack->Name(run.ability));
  out.set_pack_id(run.pack->id);
  out.set_level(run.level);
  for (const EntityId target : run.targets) out.add_targets(Serial(target));
  out.set_event_source(Serial(run.event.source));
  out.set_event_target(Serial(run.event.target));
  out.set_event_amount(run.event.amount);
  Save(run.event.values, *out.mutable_event_values());
  for (size_t slot = 0; slot < run.variables.size(); ++slot) {
    v1::StoredRun::Variable& variable = *out.add_variables();
    variable.set_name(run.def().body.variables[slot].name);
    Save(run.variables[slot], *variable.mutable_value());
  }
  for (const Run::Branch& branch : run.branches) {
    v1::StoredRun::Branch& stored = *out.add_branches();
    stored.set_step(branch.step);
    Save(branch.wake, *stored.mutable_wake());
  }
  out.set_request_id(FormatRequestId(run.request));
  if (run.awaited) Render(*run.awaited, *run.pack, *out.mutable_completion());
}

}  // namespace

void Save(const Counters& counters, v1::StoredCounters& out) {
  out.Clear();
  out.set_time_us(counters.now.count());
  out.set_seed(counters.seed);
  out.set_rolls(counters.rolls);
  out.set_serial(counters.serial);
  if (counters.advance) {
    out.set_advance_request_id(FormatRequestId(counters.advance->request));
    out.set_advance_until_us(counters.advance->until.count());
  }
}

void Save(const Entity& entity, const Pack& pack, v1::StoredEntity& out) {
  out.Clear();
  out.set_format(kStoredFormat);
  out.set_serial(Serial(entity.id()));
  out.set_id(entity.name());
  if (entity.archetype()) out.set_archetype(pack.Name(*entity.archetype()));
  if (entity.placement().position) Render(*entity.placement().position, *out.mutable_position());
  if (entity.departed())
    out.mutable_departed_at_us()->set_value(entity.placement().departed_at->count());
  for (const AttributeValue& value : entity.attributes()) Save(value, pack, *out.add_attributes());
  for (const TagCount& count : entity.tags()) {
    if (count.held == 0) continue;
    v1::StoredEntity::Tag& tag = *out.add_tags();
    tag.set_name(pack.Name(count.key));
    tag.set_held(count.held);
    tag.set_loose(count.loose);
  }
  for (const ActiveEffect& effect : entity.effects()) Save(effect, pack, *out.add_effects());
  for (const Grant& grant : entity.grants()) {
    v1::StoredEntity::Grant& stored = *out.add_grants();
    stored.set_handle(Serial(grant.key));
    stored.set_ability(pack.Name(grant.ability));
    stored.set_level(grant.level);
    stored.set_effect(Serial(grant.effect));
  }
  for (const Run& run : entity.runs()) Save(run, *out.add_runs());
}

}  // namespace arbiter::engine
