#include "engine/effects/application.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/effects/active_effect.h"
#include "engine/effects/execution.h"

namespace arbiter::engine {
namespace {

// One application, from its checks to its last hook.
class Application {
 public:
  Application(Transaction& txn, Entity& target, const Spec& spec)
      : txn_(txn),
        target_(target),
        spec_(spec),
        def_(txn.pack.effects[spec.effect]),
        name_(txn.pack.Name(spec.effect)) {}

  MaybeRefusal Run() {
    if (MaybeRefusal refusal = CheckImmunity()) return refusal;
    const ActiveEffect* stack = FindStack();
    const bool full = stack != nullptr && stack->stacks == def_.stacking->limit;
    OrRefusal<ActiveEffect> captured = Capture(txn_, target_, spec_, StacksAfterJoining(stack));
    if (!captured.ok()) return captured.refusal();
    incoming_ = std::move(*captured);
    if (stack != nullptr) incoming_.key = stack->key;
    if (MaybeRefusal refusal = CheckRequirements()) return refusal;

    const Transaction::Savepoint savepoint = txn_.Mark();
    if (full) {
      if (MaybeRefusal refusal = Overflow()) return refusal;
      // The overflow's steps may have spent the stack, in whole or in part.
      stack = target_.effects().Find(incoming_.key);
      if (stack == nullptr) return std::nullopt;
      incoming_.stacks = StacksAfterJoining(stack);
    }
    if (MaybeRefusal refusal = def_.lifetime == Effect::Lifetime::kInstant
                                   ? ExecuteEffect(txn_, target_, incoming_, spec_.writes)
                                   : Land(stack)) {
      txn_.RollBack(savepoint);
      return refusal;
    }
    RemoveEffects(txn_, target_, def_.removes, std::nullopt, incoming_.key);
    txn_.RunHook(def_.on_apply, frame(), name_);
    if (period_started_ && def_.tick_on_apply) Tick(txn_, target_, incoming_.key);
    return std::nullopt;
  }

 private:
  Frame frame() const { return FrameOf(incoming_, target_); }

  Refusal Refuse(Reason reason, std::string_view why) const {
    return {.reason = reason, .message = absl::StrCat(name_, " ", why)};
  }

  MaybeRefusal CheckImmunity() const {
    if (def_.own_and_granted_tags.empty()) return std::nullopt;
    for (const ActiveEffect& active : target_.effects()) {
      if (!active.inhibited &&
          txn_.pack.catalog.tags.FirstMatch(def_.own_and_granted_tags,
                                            txn_.pack.effects[active.effect].immunity)) {
        return Refuse(Reason::kImmune, absl::StrCat("is stopped by the immunity of ",
                                                    txn_.pack.Name(active.effect)));
      }
    }
    return std::nullopt;
  }

  const ActiveEffect* FindStack() const {
    if (!def_.stacking) return nullptr;
    for (const ActiveEffect& active : target_.effects()) {
      if (active.effect == spec_.effect &&
          (def_.stacking->by == Stacking::By::kTarget || active.source == spec_.source)) {
        return &active;
      }
    }
    return nullptr;
  }

  uint32_t StacksAfterJoining(const ActiveEffect* stack) const {
    if (stack == nullptr) return 1;
    const uint32_t limit =
        def_.stacking->limit == 0 ? std::numeric_limits<int32_t>::max() : def_.stacking->limit;
    return std::min(stack->stacks + 1, limit);
  }

  MaybeRefusal Require(const std::optional<Formula>& condition, bool wanted,
                       std::string_view otherwise) const {
    if (!condition) return std::nullopt;
    const OrRefusal<bool> result = txn_.evaluate.Boolean(*condition, frame());
    if (!result.ok()) return result.refusal();
    return *result == wanted ? MaybeRefusal() : Refuse(Reason::kRequirements, otherwise);
  }

  MaybeRefusal CheckRequirements() {
    if (MaybeRefusal refusal = Require(def_.apply_if, true, "does not meet its apply_if"))
      return refusal;
    // A new stack that makes `remove_when` true should end the effect, not bounce off it.
    if (incoming_.key == Handle::kNone) {
      if (MaybeRefusal refusal = Require(def_.remove_when, false, "already meets its remove_when"))
        return refusal;
    }
    if (!def_.chance) return std::nullopt;
    const OrRefusal<double> chance = txn_.evaluate.Number(*def_.chance, frame());
    if (!chance.ok()) return chance.refusal();
    return *chance >= 1 || txn_.state.Roll() < *chance ? MaybeRefusal()
                                                       : Refuse(Reason::kChance, "lost its roll");
  }

  MaybeRefusal Overflow() {
    const Stacking& stacking = *def_.stacking;
    txn_.RunHook(stacking.on_overflow, frame(), name_);
    if (stacking.overflow == Stacking::Overflow::kRefresh) return std::nullopt;
    if (stacking.overflow == Stacking::Overflow::kClear)
      RemoveEffect(txn_, target_, incoming_.key, Removal::kEarly);
    return Refuse(Reason::kOverflow, absl::StrCat("is at its limit of ", stacking.limit));
  }

  MaybeRefusal ReadTime(const Formula& formula, std::string_view what, Time shortest,
                        Time& time) const {
    const OrRefusal<double> seconds = txn_.evaluate.Number(formula, frame());
    if (!seconds.ok()) return seconds.refusal();
    const OrRefusal<Time> checked = CheckedTime(*seconds, what, shortest);
    if (!checked.ok()) return checked.refusal();
    time = *checked;
    return std::nullopt;
  }

  MaybeRefusal Schedule(const ActiveEffect* stack) {
    const Time now = txn_.state.now();
    if (def_.lifetime == Effect::Lifetime::kTimed) {
      if (spec_.duration) {
        incoming_.duration = *spec_.duration;
      } else if (MaybeRefusal refusal =
                     ReadTime(def_.duration, "duration", kShortestDuration, incoming_.duration)) {
        return refusal;
      }
      switch (stack == nullptr ? Stacking::Duration::kRefresh : def_.stacking->duration) {
        case Stacking::Duration::kRefresh:
          incoming_.expiry = txn_.state.NewTimer(now + incoming_.duration);
          break;
        case Stacking::Duration::kKeep:
          incoming_.expiry = stack->expiry;
          break;
        case Stacking::Duration::kExtend:
          incoming_.expiry = txn_.state.NewTimer(
              std::min(stack->expiry->due + incoming_.duration, now + kLongestTime));
          break;
      }
    }
    if (def_.period) {
      if (MaybeRefusal refusal =
              ReadTime(*def_.period, "period", kShortestPeriod, incoming_.period))
        return refusal;
      period_started_ = stack == nullptr || def_.stacking->period == Stacking::Period::kReset;
      incoming_.tick = period_started_ ? txn_.state.NewTimer(now + incoming_.period) : stack->tick;
    }
    return std::nullopt;
  }

  // Stores a lasting effect, as a new one or in place of `stack`.
  MaybeRefusal Land(const ActiveEffect* stack) {
    if (MaybeRefusal refusal = Schedule(stack)) return refusal;
    if (def_.modifiers_last()) {
      OrRefusal<Magnitudes> magnitudes = ComputeMagnitudes(txn_, target_, incoming_);
      if (!magnitudes.ok()) return magnitudes.refusal();
      incoming_.magnitudes = std::move(*magnitudes);
    }
    return stack == nullptr ? Add() : Restack(stack->inhibited);
  }

  MaybeRefusal Add() {
    if (def_.active_while) {
      const OrRefusal<bool> active = txn_.evaluate.Boolean(*def_.active_while, frame());
      if (!active.ok()) return active.refusal();
      incoming_.inhibited = !*active;
    }
    incoming_.key = txn_.state.NewHandle();
    txn_.state.Put(target_, incoming_);
    txn_.Emit(&target_, EffectAdded{{incoming_, txn_.state.Find(incoming_.source)}});
    txn_.Touched(target_, kEffectsAspect);
    if (!incoming_.inhibited) {
      if (MaybeRefusal refusal = RecomputeModified(txn_, target_, def_)) return refusal;
      Bestow(txn_, target_, incoming_);
    }
    txn_.Settle();
    return std::nullopt;
  }

  MaybeRefusal Restack(bool inhibited) {
    incoming_.inhibited = inhibited;
    txn_.state.Put(target_, incoming_);
    AnnounceChange(txn_, target_, incoming_.key);
    if (MaybeRefusal refusal = RecomputeModified(txn_, target_, def_)) return refusal;
    txn_.Settle();
    CheckConditions(txn_, target_, incoming_.key);
    return std::nullopt;
  }

  Transaction& txn_;
  Entity& target_;
  const Spec& spec_;
  const Effect& def_;
  const std::string& name_;
  ActiveEffect incoming_;
  bool period_started_ = false;
};

}  // namespace

MaybeRefusal ApplyEffect(Transaction& txn, Entity& target, const Spec& spec) {
  const Budget::Link link(txn.budget, txn.pack.Name(spec.effect));
  if (txn.budget.exceeded()) return txn.budget.exceeded();
  return Application(txn, target, spec).Run();
}

}  // namespace arbiter::engine
