#include "engine/wire/load.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "engine/text/names.h"
#include "engine/wire/request_id.h"

namespace arbiter::engine {
namespace {

Value LoadValue(const v1::StoredValue& stored) {
  if (stored.has_number()) return stored.number();
  if (stored.has_boolean()) return stored.boolean();
  if (stored.has_entity()) return EntityId{stored.entity()};
  if (!stored.has_entities()) return {};
  EntityList ids;
  for (const uint64_t serial : stored.entities().serials()) ids.push_back(EntityId{serial});
  return ids;
}

CallerValues LoadValues(const google::protobuf::RepeatedPtrField<v1::StoredCallerValue>& stored) {
  CallerValues values;
  for (const v1::StoredCallerValue& value : stored) values.push_back({value.name(), value.value()});
  return values;
}

// Checks all that the rules would otherwise trust. After an error it stores no more rows.
class EntityLoader {
 public:
  EntityLoader(WorldState& state, const v1::StoredEntity& stored)
      : state_(state), pack_(state.pack()), stored_(stored) {}

  absl::Status Create() {
    Placement placement;
    if (stored_.has_position()) {
      placement.position =
          Position{stored_.position().x(), stored_.position().y(), stored_.position().z()};
    }
    if (stored_.has_departed_at_us())
      placement.departed_at = Time(stored_.departed_at_us().value());
    const auto archetype = stored_.archetype().empty()
                               ? std::nullopt
                               : Find(pack_.archetype_names, stored_.archetype());
    const EntityId id{stored_.serial()};
    if (Require(id != EntityId::kNone && state_.Find(id) == nullptr,
                "its serial number is taken") &&
        Require(placement.departed_at || state_.FindPresent(stored_.id()) == nullptr,
                "its ID is taken")) {
      state_.Create(id, stored_.id(), archetype, placement);
    }
    return error_;
  }

  absl::Status Fill() {
    entity_ = state_.Find(EntityId{stored_.serial()});
    for (const auto& attribute : stored_.attributes()) Load(attribute);
    for (const auto& tag : stored_.tags()) Load(tag);
    for (const auto& effect : stored_.effects()) Load(effect);
    for (const auto& grant : stored_.grants()) Load(grant);
    for (const auto& run : stored_.runs()) Load(run);
    return error_;
  }

 private:
  void Load(const v1::StoredEntity::Attribute& stored) {
    const std::optional<AttributeId> attribute = Find(pack_.catalog.attributes, stored.name());
    if (!attribute) return;
    const Attribute& def = pack_.attributes[*attribute];
    AttributeValue value{*attribute, stored.base(),
                         stored.has_current() ? stored.current().value() : stored.base()};
    if (def.min)
      value.min = stored.has_min() ? stored.min().value() : def.min->constant.value_or(value.min);
    if (def.max)
      value.max = stored.has_max() ? stored.max().value() : def.max->constant.value_or(value.max);
    Put(value);
  }

  void Load(const v1::StoredEntity::Tag& stored) {
    const std::optional<TagId> tag = Find(pack_.catalog.tags, stored.name());
    for (std::optional<TagId> at = tag; at; at = pack_.catalog.tags.Parent(*at)) {
      const TagCount* before = entity_->tags().Find(*at);
      TagCount count = before == nullptr ? TagCount{*at} : *before;
      count.total += stored.held();
      if (at == tag) {
        count.held = stored.held();
        count.loose = stored.loose();
      }
      Put(count);
    }
  }

  void Load(const v1::StoredEffect& stored) {
    const std::optional<EffectId> id = Find(pack_.catalog.effects, stored.effect());
    if (!id) return;
    const Effect& def = pack_.effects[*id];
    ActiveEffect effect{.key = Handle{stored.handle()},
                        .effect = *id,
                        .source = Source(stored.source()),
                        .level = stored.level(),
                        .stacks = stored.stacks(),
                        .inhibited = stored.inhibited(),
                        .duration = Time(stored.duration_us()),
                        .period = Time(stored.period_us()),
                        .values = LoadValues(stored.values()),
                        .magnitudes = {stored.magnitudes().begin(), stored.magnitudes().end()}};
    if (stored.has_expiry()) effect.expiry = LoadTimer(stored.expiry());
    if (stored.has_tick()) effect.tick = LoadTimer(stored.tick());
    for (const v1::StoredValue& snapshot : stored.snapshots())
      effect.snapshots.push_back(LoadValue(snapshot));
    Require(effect.source != EntityId::kNone && effect.stacks > 0 &&
                effect.snapshots.size() == def.captures.snapshots.size() &&
                effect.magnitudes.size() == (def.modifiers_last() ? def.modifiers.size() : 0) &&
                effect.expiry.has_value() == (def.lifetime == Effect::Lifetime::kTimed) &&
                effect.tick.has_value() == def.period.has_value() &&
                (!effect.tick || effect.period > Time(0)),
            absl::StrCat("its effect ", Quoted(stored.effect()), " does not fit the pack"));
    Put(std::move(effect));
  }

  void Load(const v1::StoredEntity::Grant& stored) {
    if (const std::optional<AbilityId> ability = Find(pack_.catalog.abilities, stored.ability())) {
      Put(Grant{Handle{stored.handle()}, *ability, stored.level(), Handle{stored.effect()}});
    }
  }

  void Load(const v1::StoredRun& stored) {
    Require(stored.pack_id() == pack_.id,
            absl::StrCat("it runs an ability of pack ", Quoted(stored.pack_id())));
    const std::optional<AbilityId> ability = Find(pack_.catalog.abilities, stored.ability());
    if (!ability) return;
    Run run{.key = Handle{stored.handle()},
            .pack = &pack_,
            .ability = *ability,
            .level = stored.level(),
            .event = {Source(stored.event_source()), EntityId{stored.event_target()},
                      stored.event_amount(), LoadValues(stored.event_values())},
            .request = ParseRequestId(stored.request_id()).value_or(0)};
    for (const uint64_t target : stored.targets()) run.targets.push_back(EntityId{target});
    const Program& body = run.def().body;
    for (const Variable& variable : body.variables) {
      const auto saved =
          std::ranges::find(stored.variables(), variable.name, &v1::StoredRun::Variable::name);
      run.variables.push_back(saved == stored.variables().end() ? Value()
                                                                : LoadValue(saved->value()));
    }
    for (const v1::StoredRun::Branch& branch : stored.branches()) {
      Require(branch.step() < body.steps.size() &&
                  std::holds_alternative<WaitStep>(body.steps[branch.step()].action),
              absl::StrCat("its run of ", Quoted(stored.ability()), " is not at a wait"));
      run.branches.push_back({branch.step(), LoadTimer(branch.wake())});
    }
    if (stored.has_completion()) run.awaited = LoadCompletion(stored.completion());
    Put(std::move(run));
  }

  Completion LoadCompletion(const v1::Completion& stored) const {
    Completion completion{static_cast<Ending>(stored.ending())};
    if (stored.has_refusal()) {
      const v1::Refusal& refusal = stored.refusal();
      completion.refusal =
          Refusal{static_cast<Reason>(refusal.reason()), refusal.message(),
                  Time(refusal.ready_at_us()), pack_.catalog.attributes.Find(refusal.attribute())};
    }
    return completion;
  }

  Timer LoadTimer(const v1::StoredTimer& stored) {
    Require(stored.clock().empty(),
            absl::StrCat("it has a timer on the unknown clock ", Quoted(stored.clock())));
    return {ClockId::kWorld, Time(stored.due_us()), stored.order()};
  }

  // A departed entity's own sources need not have been kept.
  EntityId Source(uint64_t serial) {
    Require(serial == 0 || entity_->departed() || state_.Find(EntityId{serial}) != nullptr,
            "one of its sources is missing");
    return EntityId{serial};
  }

  template <typename Table>
  decltype(std::declval<Table>().Find("")) Find(const Table& table, const std::string& name) {
    const auto id = table.Find(name);
    if (!id) Require(false, table.Unknown(name));
    return id;
  }

  template <typename Row>
  void Put(Row row) {
    if (error_.ok()) state_.Put(*entity_, std::move(row));
  }

  bool Require(bool condition, std::string_view otherwise) {
    if (!condition)
      error_.Update(
          absl::DataLossError(absl::StrCat("entity ", Quoted(stored_.id()), ": ", otherwise)));
    return condition;
  }

  WorldState& state_;
  const Pack& pack_;
  const v1::StoredEntity& stored_;
  Entity* entity_ = nullptr;
  absl::Status error_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<World>> LoadWorld(std::shared_ptr<const Pack> pack,
                                                 const v1::StoredCounters& counters,
                                                 absl::Span<const v1::StoredEntity> entities,
                                                 const Budget::Limits& limits) {
  Counters loaded{Time(counters.time_us()), counters.seed(), counters.rolls(), counters.serial()};
  if (const std::optional<RequestId> request = ParseRequestId(counters.advance_request_id())) {
    loaded.advance = {*request, Time(counters.advance_until_us())};
  }
  auto world = std::make_unique<World>(std::move(pack), loaded, limits);
  WorldState& state = world->mutable_state();
  for (const v1::StoredEntity& entity : entities)
    ABSL_RETURN_IF_ERROR(EntityLoader(state, entity).Create());
  for (const v1::StoredEntity& entity : entities) {
    ABSL_RETURN_IF_ERROR(EntityLoader(state, entity).Fill());
    state.Keep();
  }
  world->Flush();
  return world;
}

}  // namespace arbiter::engine
