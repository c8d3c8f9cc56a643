#include "engine/storage/load.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/model/derived_state.h"
#include "engine/model/instances.h"
#include "engine/rules/effects/spec.h"
#include "engine/storage/stored_mail.h"
#include "engine/storage/stored_numbers.h"
#include "engine/storage/stored_values.h"
#include "protocol/request_id.h"

namespace arbiter::engine {
namespace {

// A formula holds a handle as a number.
constexpr uint64_t kMaxSerial = uint64_t{1} << 53U;

absl::Status Check(const Counters& counters) {
  const auto is_moment = [](Time time) { return time >= Time(0) && time <= kEndOfTime; };
  const Pace& pace = counters.pace;
  if (std::ranges::all_of(std::array{counters.now, counters.real, pace.real_from, pace.world_from,
                                     counters.advance ? counters.advance->until : Time(0)},
                          is_moment) &&
      counters.epoch >= -kEndOfTime && counters.epoch <= kEndOfTime &&
      counters.calendar >= Time(0) && counters.calendar <= 2 * kEndOfTime &&
      pace.rate >= kSlowestRate && pace.rate <= kFastestRate && counters.serial <= kMaxSerial)
    return absl::OkStatus();
  return absl::DataLossError("the world's clock or its serial number is out of bounds");
}

// Loads one entity, checking all that the rules assume. After an error it adds no more rows.
class EntityLoader {
 public:
  EntityLoader(WorldState& state, const internal::StoredEntity& stored)
      : state_(state), pack_(state.pack()), stored_(stored), in_(pack_, stored.id()) {}

  absl::Status Create() {
    const auto departed_at = stored_.has_departed_at_us()
                                 ? std::optional(in_.LoadTime(stored_.departed_at_us().value()))
                                 : std::nullopt;
    const std::optional<ArchetypeId> archetype =
        in_.FindIfNamed(pack_.catalog.archetypes, stored_.archetype());
    const EntityId id{stored_.serial()};
    NoteSerial(stored_.serial());
    if (Entity* known = state_.FindElsewhere(stored_.id(), archetype);
        known != nullptr && known->id() == id && !departed_at &&
        state_.FindPresent(stored_.id()) == nullptr) {
      state_.Revive(*known);
      return in_.error();
    }
    if (in_.Require(id != EntityId::kNone && state_.Find(id) == nullptr,
                    "its serial number is taken") &&
        in_.Require(departed_at || state_.FindPresent(stored_.id()) == nullptr,
                    "its ID is taken")) {
      state_.Create(id, stored_.id(), archetype, departed_at);
    }
    return in_.error();
  }

  absl::Status Fill() {
    entity_ = state_.Find(EntityId{stored_.serial()});
    LoadPlacement();
    LoadAll(stored_.attributes(), stored_.tags(), stored_.effects(), stored_.grants(),
            stored_.runs(), stored_.properties(), stored_.ability_sets(), stored_.cues(),
            stored_.inputs(), stored_.containers(), stored_.set_aside(), stored_.delayed_casts(),
            stored_.letters(), stored_.trades(), stored_.receipts());
    if (stored_.has_queued()) Load(stored_.queued());
    for (const ItemStack& stack : entity_->items()) {
      for (const Handle set : stack.sets) LinkEquipment(stack, set);
    }
    for (const std::string& name : stored_.attribute_sets())
      Put(LooseSet{Find(pack_.attribute_set_names, name)});
    return in_.error();
  }

 private:
  void LoadAll(const auto&... tables) {
    (absl::c_for_each(tables, [&](const auto& row) { Load(row); }), ...);
  }

  void LoadPlacement() {
    const Placement placement{
        .position = in_.Load(stored_.has_position(), stored_.position()),
        .facing = in_.Load(stored_.has_facing(), stored_.facing()),
        .shape = stored_.has_shape() ? std::make_shared<const Shape>(in_.Load(stored_.shape()))
                                     : nullptr,
        .owner = EntityId{stored_.owner()},
        .avatar = EntityId{stored_.avatar()},
        .team = stored_.team(),
        .offline = stored_.offline(),
        .visible_to = Enumerator<Visibility>(stored_.visible_to(), "it has an unknown visibility"),
        .replication =
            Enumerator<Replication>(stored_.replication(), "it has an unknown visibility"),
        .player = stored_.player(),
        .character = ParseRequestId(stored_.character()).value_or(0),
        .moves = stored_.moves(),
        .lifespan = in_.Load(stored_.has_lifespan(), stored_.lifespan()),
        .experience = in_.FindIfNamed(pack_.experience_names, stored_.experience()),
        .departed_at = entity_->placement().departed_at,
        .elsewhere = stored_.elsewhere(),
        .bounds_held = stored_.bounds_held()};
    in_.Require(
        placement.avatar == EntityId::kNone || state_.FindPresent(placement.avatar) != nullptr,
        "its body is missing");
    if (IsSound(placement)) state_.Place(*entity_, placement);
  }

  void Load(const internal::StoredEntity::Attribute& stored) {
    const std::optional<AttributeId> attribute = in_.Find(pack_.catalog.attributes, stored.name());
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

  void Load(const internal::StoredEntity::Tag& stored) {
    const std::optional<TagId> tag = in_.Find(pack_.catalog.tags, stored.name());
    for (std::optional<TagId> at = tag; at; at = pack_.catalog.tags.Parent(*at)) {
      const TagCount* before = entity_->tags().Find(*at);
      TagCount count = before == nullptr ? TagCount{*at} : *before;
      count.total += stored.held();
      if (at == tag) {
        count.held += stored.held();
        count.loose += stored.loose();
      }
      Put(count);
    }
  }

  void Load(const internal::StoredVariable& stored) {
    const std::optional<PropertyId> id = in_.Find(pack_.catalog.properties, stored.name());
    if (!id) return;
    Property property{*id, in_.Load(stored.value(), pack_.catalog.property_types[*id].type)};
    in_.Require(property.value != Value(), "one of its properties has no value");
    Put(std::move(property));
  }

  void Load(const internal::StoredEffect& stored) {
    const std::optional<Spec> terms = in_.LoadTerms(stored);
    if (!terms) return;
    ActiveEffect effect = Instantiate(*terms);
    effect.key = Handle{stored.handle()};
    effect.stacks = terms->stacks;
    effect.inhibited = stored.inhibited();
    effect.duration = in_.LoadTime(stored.duration_us());
    effect.period = in_.LoadTime(stored.period_us());
    effect.expiry = in_.Load(stored.has_expiry(), stored.expiry());
    effect.tick = in_.Load(stored.has_tick(), stored.tick());
    for (const double magnitude : stored.magnitudes())
      effect.magnitudes.push_back(std::isnan(magnitude) ? std::nullopt : std::optional(magnitude));
    effect.watched = StoredValues::Entities(stored.watched());
    for (const std::string& name : pack_.catalog.effect_variables[effect.effect]) {
      const auto saved =
          std::ranges::find(stored.variables(), name, &internal::StoredCallerValue::name);
      effect.variables.push_back(saved == stored.variables().end() ? 0 : saved->value());
    }
    if (stored.has_rate()) effect.rate = stored.rate().value();
    effect.stopped = stored.stopped();
    effect.parent = {EntityId{stored.parent_holder()}, Handle{stored.parent()}};
    effect.aura_radius = std::isnan(stored.aura_radius()) ? -1 : stored.aura_radius();
    effect.surplus = stored.surplus();
    if (!Fits(effect, pack_.effects[effect.effect]))
      in_.Require(false,
                  absl::StrCat("its effect ", Quoted(stored.effect()), " does not fit the pack"));
    Put(std::move(effect));
  }

  static bool Fits(const ActiveEffect& effect, const Effect& def) {
    return effect.stacks > 0 &&
           (effect.stopped || (effect.rate >= kSlowestRate && effect.rate <= kFastestRate)) &&
           effect.snapshots.size() == def.captures.snapshots.size() &&
           effect.magnitudes.size() == (def.modifiers_last() ? def.modifiers.size() : 0) &&
           (effect.expiry ? effect.duration > Time(0)
                          : def.lifetime == Effect::Lifetime::kInfinite) &&
           effect.tick.has_value() == (def.period != nullptr) &&
           (!effect.tick || effect.period > Time(0));
  }

  void Load(const internal::StoredEntity::Grant& stored) {
    Put(Grant{
        Handle{stored.handle()}, Find(pack_.catalog.abilities, stored.ability()), stored.level(),
        Handle{stored.giver()}, in_.FindIfNamed(pack_.catalog.tags, stored.input()),
        EntityId{stored.source_object()},
        Enumerator<GrantRemoval>(stored.removal(), "one of its grants has an unknown removal"),
        stored.leaving(), StoredValues::Load(stored.item())});
  }

  void Load(const internal::StoredEntity::SetGrant& stored) {
    SetGrant grant{Handle{stored.handle()},
                   Find(pack_.ability_set_names, stored.set()),
                   EntityId{stored.source_object()},
                   {},
                   stored.from_experience()};
    grant.item = StoredValues::Load(stored.item());
    for (const uint64_t effect : stored.effects()) grant.effects.push_back(Handle{effect});
    for (const std::string& effect : stored.withheld())
      grant.withheld.push_back(Find(pack_.catalog.effects, effect));
    Put(std::move(grant));
  }

  void Load(const internal::StoredEntity::Cue& stored) {
    Put(LastingCue{
        Handle{stored.handle()},
        Handle{stored.giver()},
        {Find(pack_.catalog.tags, stored.tag()), EntityId{stored.source()}, stored.level(),
         stored.magnitude(), in_.Load(stored.has_location(), stored.location()),
         in_.Load(stored.context())}});
  }

  void Load(const internal::StoredEntity::Container& stored) {
    const ContainerId container = Find(pack_.catalog.containers, stored.name());
    in_.Require(stored.slots() <= kMaxSlots && stored.max_weight() >= 0,
                "one of its containers has no sound capacity");
    Put(Container{container, stored.slots(), stored.max_weight(), stored.open(),
                  stored.opened() || IsPickup(pack_, *entity_)});
    for (const internal::StoredEntity::Stack& each : stored.stacks()) {
      ItemStack stack = in_.LoadStack(container, each);
      Identify(stack);
      in_.Require(entity_->items().Find(stack.key) == nullptr,
                  "one of its slots is empty, or there twice");
      Put(std::move(stack));
    }
  }

  // Format 1 has no IDs. An ID can also be taken, after a failover that lost a commit.
  void Identify(ItemStack& outermost) {
    absl::flat_hash_set<InstanceId> seen;
    const auto is_free = [&](InstanceId id) {
      return id && !seen.contains(id) && (entity_->departed() || state_.SlotOf(id) == nullptr);
    };
    ForEachWithin(outermost, [&](ItemStack& stack) {
      if (!is_free(stack.id)) stack.id = state_.FreeInstanceId(stack.handle);
      in_.Require(is_free(stack.id), "one of its items is in the world twice");
      seen.insert(stack.id);
    });
  }

  // Tells what equipment has granted which item it is from. Format 1 does not say, and nor does an
  // effect that was applied under a pack that never asked.
  void LinkEquipment(const ItemStack& stack, Handle set) {
    const SetGrant* grant = entity_->set_grants().Find(set);
    if (grant == nullptr) return;
    for (const Handle effect : grant->effects) {
      const ActiveEffect* row = entity_->effects().Find(effect);
      if (!pack_.uses_own_item || row == nullptr || row->context.item != nullptr ||
          pack_.effects[row->effect].stacking)
        continue;
      state_.Edit<ActiveEffect>(*entity_, effect, [&](ActiveEffect& each) {
        each.context.item = ItemForContext(pack_, stack);
      });
      LinkAbilities(stack.id, effect);
    }
    LinkAbilities(stack.id, set);
    if (grant->item != stack.id)
      state_.Edit<SetGrant>(*entity_, set, [&](SetGrant& each) { each.item = stack.id; });
  }

  void LinkAbilities(InstanceId item, Handle giver) {
    for (const Handle ability : entity_->grants().KeysWhere(
             [&](const Grant& each) { return each.giver == giver && each.item != item; }))
      state_.Edit<Grant>(*entity_, ability, [&](Grant& each) { each.item = item; });
  }

  void Load(const internal::StoredEntity::DelayedCast& stored) {
    const Timer due = *in_.Load(true, stored.due());
    if (SharedCast cast = in_.Load(stored.cast()))
      Put(DelayedCast{Handle{stored.handle()}, std::move(cast), due});
  }

  void Load(const internal::StoredLetter& stored) {
    const Letter letter{Handle{stored.handle()},
                        std::make_shared<const Mail>(LoadMail(in_, stored.mail())),
                        in_.Load(stored.has_expiry(), stored.expiry())};
    in_.Require(
        !letter.expiry || (letter.expiry->clock == ClockId::kWall && letter.mail->returnable()),
        "it has unsound mail");
    Put(letter);
  }

  void Load(const internal::StoredTrade& stored) {
    NoteSerial(stored.version());
    Put(Trade{Handle{stored.handle()}, stored.with(), stored.version(),
              LoadGoods(in_, stored.give()), LoadGoods(in_, stored.take()), stored.accepted(),
              stored.other_accepted(), stored.opened()});
  }

  void Load(const internal::StoredReceipt& stored) {
    Put(Receipt{Handle{stored.handle()},
                absl::MakeUint128(stored.request_high(), stored.request_low()),
                stored.fingerprint(), Time(stored.made_at_us()), Time(stored.until_us()),
                stored.text(), stored.outcome()});
  }

  void Load(const internal::StoredEntity::Input& stored) {
    Put(HeldInput{Find(pack_.catalog.tags, stored.tag()), StoredValues::Entities(stored.targets()),
                  StoredValues::Entities(stored.watched()), stored.by_player()});
  }

  void Load(const internal::StoredRun& stored) {
    in_.Require(!stored.branches().empty(), "one of its runs is not at a wait");
    if (std::optional<Run> run = RunOf(stored)) Put(*std::move(run));
  }

  void Load(const internal::StoredEntity::Queued& stored) {
    const std::optional<Run> run = RunOf(stored.run());
    if (run && in_.Require(run->awaited.has_value(), "no request waits for its queued activation"))
      Put(QueuedRun{run->key, *run, *in_.Load(true, stored.deadline()), stored.by_input()});
  }

  void Load(const internal::StoredEntity::SetAside& stored) {
    const std::optional<ContentKind> kind = KindOf(stored.kind());
    if (in_.Require(kind.has_value(), "it has set aside an unknown kind of thing"))
      Put(SetAside{Handle{stored.handle()}, *kind, stored.name(), stored.count(), stored.level(),
                   StoredValues::Load(stored.values()), in_.LoadAny(stored.value()),
                   StoredValues::Load(stored.instance())});
  }

  std::optional<Run> RunOf(const internal::StoredRun& stored) {
    if (stored.pack_id() != pack_.id)
      in_.Require(false, absl::StrCat("it runs an ability of pack ", Quoted(stored.pack_id())));
    const std::optional<AbilityId> ability = in_.Find(pack_.catalog.abilities, stored.ability());
    if (!ability) return std::nullopt;
    Run run{.key = Handle{stored.handle()},
            .pack = &pack_,
            .ability = *ability,
            .level = stored.level(),
            .grant = Handle{stored.grant()},
            .input = in_.FindIfNamed(pack_.catalog.tags, stored.input()),
            .group = Enumerator<Group>(stored.group(), "one of its runs has an unknown group"),

            .waited = in_.LoadTime(stored.waited_us()),
            .request = ParseRequestId(stored.request_id()).value_or(0)};
    in_.LoadUse(stored, run);
    in_.Require(run.terms() == nullptr || run.terms()->ability == *ability,
                "one of its runs has the terms of another ability");
    run.committed = stored.committed();
    if (stored.paid_size() + stored.paid_items_size() > 0) {
      Payment paid{in_.LoadPaid(stored.paid())};
      for (const internal::StoredEntity::Container& from : stored.paid_items()) {
        for (const internal::StoredEntity::Stack& stack : from.stacks())
          paid.items.push_back(in_.LoadStack(Find(pack_.catalog.containers, from.name()), stack));
      }
      run.paid = std::make_shared<const Payment>(std::move(paid));
    }
    // Format 1 named a step by its index, and a loop's own variables by their slots.
    const Program& program = run.def().program;
    const bool by_index = !stored.branches().empty() && stored.branches(0).wait() == 0;
    for (const Variable& variable : program.variables) {
      const std::string name = by_index && variable.name.starts_with('#')
                                   ? absl::StrCat("#", run.variables.size())
                                   : variable.name;
      const auto saved =
          std::ranges::find(stored.variables(), name, &internal::StoredVariable::name);
      run.variables.push_back(
          saved == stored.variables().end() ? Value() : in_.Load(saved->value(), variable.type));
    }
    for (const internal::StoredRun::Branch& saved : stored.branches()) {
      Run::Branch branch{by_index ? saved.step() : StepOfWait(program, saved.wait()),
                         in_.Load(saved.has_wake(), saved.wake()),
                         in_.LoadTime(saved.since_us()),
                         StoredValues::Entities(saved.watched()),
                         saved.rate(),
                         saved.notified()};
      if (!Fits(branch, run))
        in_.Require(false,
                    absl::StrCat("its run of ", Quoted(stored.ability()), " is not at a wait"));
      run.branches.push_back(std::move(branch));
    }
    if (stored.has_completion()) run.awaited = in_.Load(stored.completion());
    for (const uint64_t entity : stored.admitted_by())
      run.verdicts.emplace_back(EntityId{entity}, EntityId{entity});
    for (const uint64_t entity : stored.vetoed_by())
      run.verdicts.emplace_back(EntityId{entity}, EntityId::kNone);
    for (const internal::StoredRun::Redirection& each : stored.redirections())
      run.verdicts.emplace_back(EntityId{each.from()}, EntityId{each.to()});
    return run;
  }

  static bool Fits(const Run::Branch& branch, const Run& run) {
    if (branch.step >= run.def().program.steps.size() || run.BranchAt(branch.step) != nullptr)
      return false;
    const auto* play = run.StepOf(branch).as<PlayStep>();
    if (play == nullptr) return run.StepOf(branch).as<WaitStep>() != nullptr && branch.rate == 0;
    return branch.wake && branch.rate > 0 &&
           branch.notified <= run.pack->montages[play->montage].notifies.size();
  }

  template <typename Enum>
  Enum Enumerator(uint32_t number, std::string_view otherwise) {
    const std::optional<Enum> value = FromStored<Enum>(number);
    in_.Require(value.has_value(), otherwise);
    return value.value_or(Enum{});
  }

  // Returns a placeholder ID if the pack lacks the name. The row is then not added.
  template <typename Table>
  decltype(std::declval<Table>().Find(""))::value_type Find(const Table& table,
                                                            const std::string& name) {
    return in_.Find(table, name).value_or(decltype(Find(table, name)){});
  }

  // Whether there is no error so far. A departed entity may refer to entities that are gone.
  template <typename Row>
  bool IsSound(const Row& row) {
    if constexpr (HasReferences<Row>) {
      VisitReferences(row, [&](EntityId id) {
        in_.Require(id == EntityId::kNone || entity_->departed() || state_.Find(id) != nullptr,
                    "an entity that it refers to is missing");
      });
    }
    return in_.error().ok();
  }

  // A number that is in use must never be given out again, whatever the stored counter says.
  void NoteSerial(uint64_t serial) {
    if (in_.Require(serial <= kMaxSerial, "one of its serial numbers is out of bounds"))
      state_.counters().serial = std::max(state_.counters().serial, serial);
  }

  template <typename Row>
  void Put(Row row) {
    if constexpr (std::is_same_v<decltype(row.key), Handle>)
      NoteSerial(static_cast<uint64_t>(row.key));
    if (IsSound(row)) state_.Put(*entity_, std::move(row));
  }

  WorldState& state_;
  const Pack& pack_;
  const internal::StoredEntity& stored_;
  StoredValues in_;
  Entity* entity_ = nullptr;
};

}  // namespace

absl::Status LoadEntities(WorldState& state, absl::Span<const internal::StoredEntity> entities) {
  // What an entity brings along is no gain.
  std::unique_ptr<Ledger> ledger = std::move(state.ledger);
  const absl::Cleanup reopen = [&] { state.ledger = std::move(ledger); };
  for (const internal::StoredEntity& entity : entities)
    ABSL_RETURN_IF_ERROR(EntityLoader(state, entity).Create());
  for (const internal::StoredEntity& entity : entities)
    ABSL_RETURN_IF_ERROR(EntityLoader(state, entity).Fill());
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<World>> LoadWorld(std::shared_ptr<const Pack> pack,
                                                 const internal::StoredCounters& counters,
                                                 absl::Span<const internal::StoredEntity> entities,
                                                 const BudgetLimits& limits) {
  Counters loaded{Time(counters.time_us()), counters.seed(), counters.rolls(), counters.serial()};
  if (const std::optional<RequestId> request = ParseRequestId(counters.advance_request_id())) {
    loaded.advance = {*request, Time(counters.advance_until_us())};
  }
  loaded.real = Time(counters.real_us());
  loaded.pace = {counters.paused(), counters.rate() == 0 ? 1 : counters.rate(),
                 Time(counters.paced_from_real_us()), Time(counters.paced_from_us())};
  loaded.traces_left = counters.traces_left();
  loaded.origin = counters.origin();
  loaded.epoch = Time(counters.epoch_us());
  loaded.calendar = Time(counters.calendar_us());
  loaded.roll_key = ParseRequestId(counters.roll_key()).value_or(0);
  ABSL_RETURN_IF_ERROR(Check(loaded));
  auto world = std::make_unique<World>(std::move(pack), loaded, limits);
  WorldState& state = world->mutable_state();
  for (const internal::StoredEntity& entity : entities)
    ABSL_RETURN_IF_ERROR(EntityLoader(state, entity).Create());
  for (const internal::StoredEntity& entity : entities) {
    ABSL_RETURN_IF_ERROR(EntityLoader(state, entity).Fill());
    state.Keep();
  }
  world->Flush();
  return world;
}

}  // namespace arbiter::engine
