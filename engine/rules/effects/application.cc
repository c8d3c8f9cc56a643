#include "engine/rules/effects/application.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/model/derived_state.h"
#include "engine/model/effect_time.h"
#include "engine/rules/abilities/run.h"
#include "engine/rules/abilities/waits.h"
#include "engine/rules/effects/active_effect.h"
#include "engine/rules/effects/claims.h"
#include "engine/rules/effects/execution.h"
#include "engine/rules/effects/influence.h"
#include "engine/rules/effects/query.h"
#include "engine/rules/effects/reactions.h"
#include "engine/rules/entities/tags_and_grants.h"
#include "engine/rules/steps/interpreter.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

// One application, from its checks to its last hook.
class Application {
 public:
  Application(Transaction& txn, Entity& target, const Spec& spec, const Writes* writes)
      : txn_(txn),
        target_(target),
        spec_(spec),
        writes_(writes),

        def_(txn.pack.effects[spec.effect]),
        name_(txn.pack.Name(spec.effect)),
        incoming_(Instantiate(spec)) {}

  Handle handle() const { return incoming_.key; }
  bool IsImmune() const { return CheckImmunity().has_value(); }

  MaybeRefusal Run() {
    if (MaybeRefusal refusal = CheckImmunity()) return Block(*std::move(refusal));
    if (MaybeRefusal refusal = Prepare()) return refusal;
    if (MaybeRefusal refusal = CheckRequirements()) return refusal;

    const Transaction::Savepoint savepoint = txn_.Mark();
    if (MaybeRefusal refusal = AskReactions()) return Block(*std::move(refusal));
    if (const Handle full = FindFullStack(); full != Handle::kNone && !LastsWithGiver()) {
      if (MaybeRefusal refusal = Overflow(full)) return refusal;
      // The overflow's steps may have spent the stack, in whole or in part.
      if (!IsSeparate() && target_.effects().Find(full) == nullptr) {
        incoming_.key = Handle::kNone;
        return std::nullopt;
      }
    }
    const ActiveEffect* stack = Join();
    if (MaybeRefusal refusal = def_.lifetime == Effect::Lifetime::kInstant
                                   ? ExecuteEffect(txn_, target_, incoming_, writes_)
                                   : Land(stack)) {
      txn_.RollBack(savepoint);
      return refusal;
    }
    FollowUp();
    return std::nullopt;
  }

 private:
  void FollowUp() {
    if (!def_.removes.empty()) {
      Handles removed = FindEffects(txn_, target_, def_.removes, frame());
      removed.erase(std::ranges::remove(removed, incoming_.key).begin(), removed.end());
      RemoveEffects(txn_, target_, removed, std::nullopt, {"dispelled"});
    }
    if (!def_.cancels.empty() && !incoming_.inhibited)
      CancelRuns(txn_, target_, {.tags = def_.cancels});
    if (!def_.on_apply.empty()) RunHook(txn_, def_.on_apply, frame(), name_);
    AnnounceEffect(txn_, target_, incoming_, EffectMoment::kApplied);
    if (period_started_ && def_.tick_on_apply) Tick(txn_, target_, incoming_.key);
  }

  Frame frame() const {
    Frame frame = FrameOf(incoming_, target_);
    frame.landed = landed_;
    return frame;
  }

  MaybeRefusal Block(Refusal refusal) {
    AnnounceEffect(txn_, target_, incoming_, EffectMoment::kBlocked);
    return refusal;
  }

  // Takes the snapshots, and computes the variables.
  MaybeRefusal Prepare() {
    const ActiveEffect* stack = Join();
    if (stack != nullptr) incoming_.variables = stack->variables;
    incoming_.variables.resize(def_.variables.size());
    if (MaybeRefusal refusal = Capture(txn_, target_, incoming_); refusal || def_.variables.empty())
      return refusal;
    const absl::Span<const CallerValue> kept = spec_.progress != nullptr && stack == nullptr
                                                   ? spec_.progress->variables
                                                   : absl::Span<const CallerValue>();
    const Frame reading = frame();
    Reader read(txn_.evaluate, reading);
    for (size_t i = 0; i < def_.variables.size(); ++i) {
      const auto* const found = std::ranges::find(
          kept, txn_.pack.catalog.effect_variables[spec_.effect][i], &CallerValue::name);
      incoming_.variables[i] = found == kept.end() ? read.Or(def_.variables[i], 0.0) : found->value;
    }
    return read.refusal();
  }

  MaybeRefusal AskReactions() {
    if (!txn_.pack.reaction_kinds.contains(Reaction::Kind::kEffect)) return std::nullopt;
    const EventPayload event{
        .source = spec_.source, .target = target_.id(), .values = spec_.values};
    const std::optional<EffectId> vetoer = RunReactions(txn_, {.kind = Reaction::Kind::kEffect,
                                                               .event = event,
                                                               .context = spec_.context,
                                                               .effect = &incoming_});
    return vetoer ? MaybeRefusal(Refuse(Reason::kImmune,
                                        absl::StrCat("is vetoed by ", txn_.pack.Name(*vetoer))))
                  : std::nullopt;
  }

  Refusal Refuse(Reason reason, std::string_view why) const {
    return {.reason = reason, .message = absl::StrCat(name_, " ", why)};
  }

  MaybeRefusal CheckImmunity() const {
    for (const ActiveEffect& active : target_.effects()) {
      const auto stops = [&](const EffectQuery& query) {
        return Matches(txn_, incoming_, query, FrameOf(active, target_));
      };
      if (!active.inhibited && absl::c_any_of(txn_.pack.effects[active.effect].immunity, stops)) {
        return Refuse(Reason::kImmune, absl::StrCat("is stopped by the immunity of ",
                                                    txn_.pack.Name(active.effect)));
      }
    }
    return std::nullopt;
  }

  bool IsSeparate() const {
    return def_.stacking && def_.stacking->duration == Stacking::Duration::kSeparate;
  }

  // A stack that lasts with its ability set never overflows: it waits in the surplus for room.
  bool LastsWithGiver() const {
    return spec_.giver != Handle::kNone && def_.lifetime == Effect::Lifetime::kInfinite;
  }

  // The instances that the incoming effect stacks with, oldest first.
  Handles Siblings() const {
    if (!def_.stacking) return {};
    return target_.effects().KeysWhere([&](const ActiveEffect& active) {
      return active.effect == spec_.effect &&
             (def_.stacking->by == Stacking::By::kTarget ||
              IsSameEntity(txn_.state, active.source, spec_.source));
    });
  }

  // With separate stacks, a new stack joins an instance only if it cannot replace that instance.
  Handle FindStack() const {
    if (IsSeparate()) {
      const Handle full = FindFullStack();
      return LastsWithGiver() || ClaimsOn(target_, full) > 0 ? full : Handle::kNone;
    }
    const Handles siblings = Siblings();
    return siblings.empty() ? Handle::kNone : siblings.front();
  }

  // Gives `incoming_` the handle of the instance it would join, if any, and adds in its stacks.
  const ActiveEffect* Join() {
    incoming_.key = FindStack();
    const ActiveEffect* stack =
        incoming_.key == Handle::kNone ? nullptr : target_.effects().Find(incoming_.key);
    const uint32_t most = def_.most_stacks();
    uint32_t claims = stack == nullptr ? 0 : ClaimsOn(target_, stack->key);
    uint32_t loose = stack == nullptr ? 0 : LooseStacks(target_, *stack);
    (spec_.giver == Handle::kNone ? loose : claims) += std::min(spec_.stacks, most);
    SetStacks(incoming_, std::min(loose, most) + claims, most);
    return stack;
  }

  // If the siblings are at the stack limit: the oldest that no set granted, or else the oldest.
  Handle FindFullStack() const {
    if (!def_.stacking || def_.stacking->limit == 0) return Handle::kNone;
    const Handles siblings = Siblings();
    uint32_t stacks = 0;
    for (const Handle handle : siblings) stacks += target_.effects().Find(handle)->stacks;
    if (stacks < def_.stacking->limit) return Handle::kNone;
    const auto* const unclaimed =
        absl::c_find_if(siblings, [&](Handle handle) { return ClaimsOn(target_, handle) == 0; });
    return unclaimed == siblings.end() ? siblings.front() : *unclaimed;
  }

  MaybeRefusal Require(const std::optional<Formula>& condition, bool wanted,
                       std::string_view otherwise) const {
    if (!condition) return std::nullopt;
    const OrRefusal<bool> result = txn_.evaluate.Boolean(*condition, frame().Live());
    if (!result.ok()) return result.refusal();
    return *result == wanted ? MaybeRefusal() : Refuse(Reason::kRequirements, otherwise);
  }

  MaybeRefusal CheckRequirements() {
    if (def_.offline == Effect::Offline::kEnd && target_.placement().offline)
      return Refuse(Reason::kRequirements, "is not for one who is offline");
    if (MaybeRefusal refusal = Require(def_.apply_if, true, "does not meet its apply_if"))
      return refusal;
    // A new stack that makes `remove_when` true should end the effect, not be refused.
    if (incoming_.key == Handle::kNone) {
      if (MaybeRefusal refusal = Require(def_.remove_when, false, "already meets its remove_when"))
        return refusal;
    }
    if (!def_.chance || spec_.progress != nullptr) return std::nullopt;
    const OrRefusal<double> chance = txn_.evaluate.Number(*def_.chance, frame());
    if (!chance.ok()) return chance.refusal();
    if (*chance >= 1) return std::nullopt;
    const double roll = txn_.state.Roll();
    if (txn_.trace != nullptr)
      txn_.trace->Add(Trace::Kind::kCheck, absl::StrCat("it rolls ", Shown(roll),
                                                        ", and needs less than ", Shown(*chance)));
    return roll < *chance ? MaybeRefusal() : Refuse(Reason::kChance, "lost its roll");
  }

  MaybeRefusal Overflow(Handle oldest) {
    const Stacking& stacking = *def_.stacking;
    RunHook(txn_, stacking.on_overflow, frame(), name_);
    if (stacking.overflow == Stacking::Overflow::kRefresh) {
      if (IsSeparate() && FindFullStack() == oldest && ClaimsOn(target_, oldest) == 0)
        RemoveEffect(txn_, target_, oldest, {"overflow"});
      return std::nullopt;
    }
    if (stacking.overflow == Stacking::Overflow::kClear)
      RemoveEffects(txn_, target_, Siblings(), std::nullopt, {"overflow"});
    return Refuse(Reason::kOverflow, absl::StrCat("is at its limit of ", stacking.limit));
  }

  MaybeRefusal Schedule(const ActiveEffect* stack) {
    const Frame reading = frame();
    Reader read(txn_.evaluate, reading);
    const std::optional<Time> duration =
        spec_.duration ? spec_.duration
                       : read.GetTime(def_.duration, "duration", kShortestDuration);
    const std::optional<Time> period = spec_.period && def_.period
                                           ? spec_.period
                                           : read.GetTime(def_.period, "period", kShortestPeriod);
    if (read.refusal()) return read.refusal();

    // Only an ability's own cooldown is timed without saying for how long.
    if (!duration && def_.lifetime == Effect::Lifetime::kTimed)
      return Refuse(Reason::kInvalidTime, "needs a duration from whoever applies it");

    Retime(txn_.pack, incoming_, stack == nullptr ? 1 : stack->rate, target_.placement().offline,
           txn_.state.moment());
    // Stacks that last as long as their givers have no time to keep or to extend.
    const bool has_time = stack != nullptr && (def_.lifetime == Effect::Lifetime::kTimed ||
                                               LooseStacks(target_, *stack) > 0);
    ScheduleExpiry(has_time ? stack : nullptr, duration);
    if (period) {
      incoming_.period = *period;
      period_started_ = stack == nullptr || def_.stacking->period == Stacking::Period::kReset;
      incoming_.tick = period_started_ ? NewTimer(*period) : stack->tick;
    }
    if (spec_.progress != nullptr) TakeUp(*spec_.progress, stack, duration);
    return std::nullopt;
  }

  void TakeUp(const Progress& progress, const ActiveEffect* stack, std::optional<Time> left) {
    const Moment now = txn_.state.moment();
    period_started_ = false;
    if (stack != nullptr) {
      incoming_.tick = stack->tick;
      if (stack->expiry && incoming_.expiry && stack->expiry->due > incoming_.expiry->due)
        incoming_.expiry = stack->expiry;
    } else {
      Retime(txn_.pack, incoming_, progress.rate, target_.placement().offline, now);
      if (incoming_.tick && spec_.period)
        incoming_.tick = NewTimer(std::clamp(progress.next_tick, Time(0), incoming_.period));
    }
    if (left) incoming_.duration = progress.duration == Time(0) ? *left : progress.duration;
  }

  Timer NewTimer(Time span) {
    return TimerIn(txn_.pack, incoming_, span, txn_.state.moment(), txn_.state.NewOrder());
  }

  // A spec can give a duration to an infinite effect, so either stack may be the one with none.
  void ScheduleExpiry(const ActiveEffect* stack, std::optional<Time> duration) {
    const Moment now = txn_.state.moment();
    incoming_.duration = duration.value_or(stack == nullptr ? Time(0) : stack->duration);
    switch (stack == nullptr ? Stacking::Duration::kRefresh : def_.stacking->duration) {
      case Stacking::Duration::kRefresh:
      case Stacking::Duration::kSeparate:
        if (duration) incoming_.expiry = NewTimer(*duration);
        break;
      case Stacking::Duration::kKeep:
        incoming_.expiry = stack->expiry;
        break;
      case Stacking::Duration::kExtend:
        if (duration && stack->expiry)
          incoming_.expiry = NewTimer(TimeLeft(*stack, *stack->expiry, now) + *duration);
        break;
    }
  }

  // Stores a lasting effect, as a new one or in place of `stack`.
  MaybeRefusal Land(const ActiveEffect* stack) {
    if (const RowRef& parent = spec_.parent; parent != RowRef{}) {
      const Entity& holder = *txn_.state.Find(parent.entity);
      if (holder.effects().Find(parent.handle) == nullptr &&
          holder.runs().Find(parent.handle) == nullptr)
        return Refuse(Reason::kRequirements, "would be tied to something that has ended");
    }
    if (spec_.giver != Handle::kNone && target_.set_grants().Find(spec_.giver) == nullptr)
      return Refuse(Reason::kRequirements, "would come from a set that has been taken back");
    if (stack != nullptr && LastsWithGiver() && LooseStacks(target_, *stack) > 0) {
      // Keep the loose stacks' parameters and timers, since those of a set can be recomputed.
      const uint32_t total = incoming_.stacks + incoming_.surplus;
      incoming_ = *stack;
      SetStacks(incoming_, total, def_.most_stacks());
    } else if (MaybeRefusal refusal = Schedule(stack)) {
      return refusal;
    }
    if (def_.modifiers_last()) {
      OrRefusal<Magnitudes> magnitudes = ComputeMagnitudes(txn_, target_, def_, frame().Live());
      if (!magnitudes.ok()) return magnitudes.refusal();
      incoming_.magnitudes = std::move(*magnitudes);
    }
    return stack == nullptr ? Add() : Restack(ActiveEffect(*stack));
  }

  void Store() {
    landed_ = true;
    txn_.state.Put(target_, incoming_);
    if (spec_.giver != Handle::kNone)
      txn_.state.Edit<SetGrant>(target_, spec_.giver,
                                [&](SetGrant& row) { row.effects.push_back(incoming_.key); });
    UpdateDependencies(txn_, target_, incoming_.key);
  }

  MaybeRefusal Add() {
    if (target_.effects().size() >= kMaxEffects)
      return Refuse(Reason::kLimitReached,
                    absl::StrCat("would pass the limit of ", kMaxEffects, " effects on an entity"));
    if (def_.active_while) {
      const OrRefusal<bool> active = txn_.evaluate.Boolean(*def_.active_while, frame().Live());
      if (!active.ok()) return active.refusal();
      incoming_.inhibited = !*active;
    }
    incoming_.key = txn_.state.NewHandle();
    Store();
    txn_.Emit(&target_, EffectAdded{EffectSummary(incoming_)});
    txn_.Touched(target_, kEffectsAspect);
    if (!incoming_.inhibited) {
      if (MaybeRefusal refusal = RecomputeModified(txn_, target_, def_)) return refusal;
      ApplyEffectGrants(txn_, target_, incoming_);
    }
    Propagate(txn_);
    return std::nullopt;
  }

  MaybeRefusal Restack(const ActiveEffect& before) {
    incoming_.inhibited = before.inhibited;
    Store();
    AnnounceChange(txn_, target_, incoming_.key);
    if (!before.inhibited && before.extra_grants() != incoming_.extra_grants()) {
      HoldTags(txn_, target_, incoming_.extra_grants());
      ReleaseTags(txn_, target_, before.extra_grants());
    }
    if (MaybeRefusal refusal = RecomputeModified(txn_, target_, def_)) return refusal;
    Propagate(txn_);
    CheckConditions(txn_, target_, incoming_.key);
    return std::nullopt;
  }

  Transaction& txn_;
  Entity& target_;
  const Spec& spec_;
  const Writes* writes_;

  const Effect& def_;
  const std::string& name_;
  ActiveEffect incoming_;
  bool landed_ = false;
  bool period_started_ = false;
};

}  // namespace

bool IsImmune(Transaction& txn, Entity& target, const Spec& spec) {
  return Application(txn, target, spec, nullptr).IsImmune();
}

bool StartPlainCooldown(Transaction& txn, Entity& owner, EffectId cooldown, double level,
                        Time duration) {
  const Effect& def = txn.pack.effects[cooldown];
  const auto has_immunity = [&](const ActiveEffect& active) {
    return !txn.pack.effects[active.effect].immunity.empty();
  };
  if (!txn.may_shortcut() || def.stacking ||
      txn.pack.reaction_kinds.contains(Reaction::Kind::kEffect) || owner.placement().offline ||
      owner.effects().size() >= kMaxEffects || absl::c_any_of(owner.effects(), has_immunity))
    return false;
  const Budget::Link link(txn.budget, txn.pack.Name(cooldown));
  if (!txn.budget.Spend(owner.ScanCost())) return true;
  ActiveEffect row{.effect = cooldown, .source = owner.id(), .level = level, .duration = duration};
  row.expiry = TimerIn(txn.pack, row, duration, txn.state.moment(), txn.state.NewOrder());
  row.key = txn.state.NewHandle();
  txn.state.Put(owner, row);
  txn.Emit(&owner, EffectAdded{EffectSummary(row)});
  txn.Touched(owner, kEffectsAspect);
  HoldTags(txn, owner, def.grants_tags);
  Propagate(txn);
  AnnounceEffect(txn, owner, row, EffectMoment::kApplied);
  return true;
}

OrRefusal<Handle> ApplyEffect(Transaction& txn, Entity& target, const Spec& spec,
                              const Writes* writes) {
  const Budget::Link link(txn.budget, txn.pack.Name(spec.effect));
  if (!txn.budget.Spend(target.ScanCost())) return *txn.budget.exceeded();
  Application application(txn, target, spec, writes);
  const Trace::Scope traced(
      txn.trace, Trace::Kind::kRule, txn.pack.effects[spec.effect].place, [&] {
        return absl::StrCat(spec.progress == nullptr ? "apply " : "copy ",
                            txn.pack.Name(spec.effect), " to ", target.name(), ", from ",
                            txn.view.NameOf(spec.source),
                            spec.level == 1 ? "" : " at level " + Shown(spec.level));
      });
  if (MaybeRefusal refusal = traced.Verdict(application.Run())) return *std::move(refusal);
  return application.handle();
}

}  // namespace arbiter::engine
