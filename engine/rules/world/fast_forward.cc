#include "engine/rules/world/fast_forward.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "engine/model/aggregator.h"
#include "engine/model/effect_time.h"
#include "engine/rules/attributes/current_value.h"
#include "engine/rules/effects/reactions.h"
#include "engine/rules/effects/spec.h"
#include "engine/rules/transaction/propagation.h"

namespace arbiter::engine {
namespace {

// A world that is fewer ticks behind than this runs each tick, so watchers see them all.
constexpr int64_t kFarBehind = 64;
// The most additions that one fast-forward does one by one. Each takes a few nanoseconds.
constexpr int64_t kMaxAdditions = 20'000'000;
// Sums of numbers within this cannot overflow before the end of time.
constexpr double kLargestSummed = 1e100;

struct Plan {
  Entity* entity;
  Handle effect;
  Time first;
  Time interval;
  Writes additions;  // Only the writes that change something.
  int64_t ticks = 0;

  Time last() const { return first + (ticks - 1) * interval; }
};

// Whether adding `amount` to `base` up to `times` times never causes rounding.
bool SumsExactly(double base, double amount, double times) {
  return absl::c_any_of(std::array{1.0, 0x1p10, 0x1p20}, [&](double scale) {
    return base * scale == std::floor(base * scale) &&
           amount * scale == std::floor(amount * scale) &&
           (std::abs(base) + times * std::abs(amount)) * scale < 0x1p52;
  });
}

class FastForwarder {
 public:
  FastForwarder(Transaction& txn, Time until) : txn_(txn), horizon_(until) {}

  int64_t Run() {
    txn_.state.ForEachTimer([&](const DueTimer& due) {
      if (due.timer.due > horizon_) return false;
      if (Consider(due)) return true;
      horizon_ = due.timer.due - Time(1);
      return false;
    });
    ShortenForRounding();
    std::erase_if(plans_, [&](const Plan& plan) { return plan.first > horizon_; });
    for (Plan& plan : plans_) plan.ticks = 1 + (horizon_ - plan.first) / plan.interval;
    std::ranges::stable_sort(plans_, {}, &Plan::last);
    for (const Plan& plan : plans_) Carry(plan);
    return 4 * std::ssize(plans_) + additions_ / 1000;
  }

 private:
  // Plans the timer if it is a quiet tick, and returns whether it is.
  bool Consider(const DueTimer& due) {
    if (due.kind != DueTimer::Kind::kTick) return false;
    Entity& entity = *txn_.state.Find(due.entity);
    const ActiveEffect& effect = *entity.effects().Find(due.handle);
    const Effect& def = txn_.pack.effects[effect.effect];
    Plan plan{&entity, effect.key, due.timer.due, TickInterval(effect)};
    if (def.live_period || (plans_.empty() && (horizon_ - plan.first) / plan.interval < kFarBehind))
      return false;
    if (!effect.inhibited) {
      if (!def.has_pure_ticks) return false;
      const OrRefusal<Writes> writes = ComputeWrites(txn_, entity, effect, {});
      if (!writes.ok() || !absl::c_all_of(*writes, [&](const AttributeWrite& write) {
            return Consider(write, plan);
          }))
        return false;
    }
    plans_.push_back(std::move(plan));
    return true;
  }

  bool Consider(const AttributeWrite& write, Plan& plan) {
    const Attribute& def = txn_.pack.attributes[write.attribute];
    if (def.has_reactions && HasReactions(write, *plan.entity)) return false;
    const AttributeValue& value = *plan.entity->attributes().Find(write.attribute);
    const double proposed = Executed(write.op, value.base, write.magnitude);
    if (!std::isfinite(proposed) || !std::isfinite(ChangeBy(write.op, value.base, write.magnitude)))
      return false;
    // A whole number's writes may be rounded, or refused.
    if (def.whole &&
        (write.magnitude != std::floor(write.magnitude) ||
         !SumsExactly(value.base, write.magnitude,
                      1 + ToSeconds(horizon_ - plan.first) / ToSeconds(plan.interval))))
      return false;
    const bool changes = (def.bounds_hold_base ? value.Bounded(proposed) : proposed) != value.base;

    const auto [changed, is_first] =
        written_.try_emplace({plan.entity->id(), write.attribute}, changes);
    if (!is_first && (changes || changed->second)) return false;
    if (!changes) return true;
    const Aspects aspect = AspectOf(write.attribute);
    if ((write.op != ModifierOp::kAdd && write.op != ModifierOp::kAddFinal) ||
        std::abs(value.base) + std::abs(write.magnitude) > kLargestSummed ||
        !def.on_change.empty() || (txn_.pack.tick_reads & aspect) != 0 ||
        IsFollowed(txn_, {plan.entity, aspect})) {
      return false;
    }
    plan.additions.push_back(write);
    return true;
  }

  bool HasReactions(const AttributeWrite& write, const Entity& entity) const {
    const auto reacts = [&](const Entity* holder) {
      return holder != nullptr &&
             absl::c_any_of(holder->effects(), [&](const ActiveEffect& effect) {
               return absl::c_any_of(txn_.pack.effects[effect.effect].reactions,
                                     [&](const Reaction& reaction) {
                                       return reaction.kind <= Reaction::Kind::kAfter &&
                                              reaction.attribute == write.attribute;
                                     });
             });
    };
    return reacts(&entity) || reacts(txn_.state.FindPresent(write.source));
  }

  static bool IsExact(const Plan& plan, const AttributeWrite& write, int64_t ticks) {
    const AttributeValue& value = *plan.entity->attributes().Find(write.attribute);
    const auto snaps_to = [&](double mark) {
      const double nearest = std::round((mark - value.base) / write.magnitude);
      if (nearest < 1 || nearest > static_cast<double>(ticks)) return false;
      const double sum = value.base + nearest * write.magnitude;
      return value.Snapped(sum - write.magnitude, sum) != sum;
    };
    return SumsExactly(value.base, write.magnitude, static_cast<double>(ticks)) &&
           absl::c_none_of(std::array{value.min, value.max, 0.0}, snaps_to);
  }

  // Sums that round must be done one tick at a time, so they share the kMaxAdditions limit.
  void ShortenForRounding() {
    std::vector<const Plan*> rounded;
    for (const Plan& plan : plans_) {
      for (const AttributeWrite& write : plan.additions) {
        if (!IsExact(plan, write, 1 + (horizon_ - plan.first) / plan.interval))
          rounded.push_back(&plan);
      }
    }
    for (const Plan* plan : rounded) {
      const int64_t share = kMaxAdditions / std::ssize(rounded);
      if ((horizon_ - plan->first) / plan->interval > share)
        horizon_ = plan->first + share * plan->interval;
    }
  }

  void Carry(const Plan& plan) {
    txn_.state.counters().now = plan.last();
    const std::string& name = txn_.pack.Name(plan.entity->effects().Find(plan.effect)->effect);
    const Trace::Scope traced(txn_.trace, Trace::Kind::kRule, "", [&] {
      return absl::StrCat("by ", Shown(ToSeconds(plan.last())), "s, ", name, " on ",
                          plan.entity->name(), " has ticked ", plan.ticks, " times");
    });
    txn_.state.Edit<ActiveEffect>(*plan.entity, plan.effect, [&](ActiveEffect& effect) {
      effect.tick->due = plan.last() + plan.interval;
    });
    for (const AttributeWrite& write : plan.additions) {
      AttributeValue value = *plan.entity->attributes().Find(write.attribute);
      value.base = Sum(plan, write, value);
      txn_.Report(*plan.entity, name, StoreAttribute(txn_, *plan.entity, value));
    }
  }

  // The sum only moves one way, so clamping once at the end equals clamping after each tick.
  double Sum(const Plan& plan, const AttributeWrite& write, const AttributeValue& value) {
    const AttributeValue bounds =
        txn_.pack.attributes[write.attribute].bounds_hold_base ? value : AttributeValue{};
    double sum = value.base;
    if (IsExact(plan, write, plan.ticks))
      return bounds.Bounded(sum + static_cast<double>(plan.ticks) * write.magnitude) + 0.0;
    for (int64_t i = 0; i < plan.ticks && sum >= bounds.min && sum <= bounds.max; ++i, ++additions_)
      sum = value.Snapped(sum, sum + write.magnitude);
    return bounds.Bounded(sum) + 0.0;
  }

  Transaction& txn_;
  Time horizon_;
  std::vector<Plan> plans_;
  absl::flat_hash_map<std::pair<EntityId, AttributeId>, bool>
      written_;  // The value is whether the writes change the attribute.
  int64_t additions_ = 0;
};

}  // namespace

int64_t FastForward(Transaction& txn, Time until) { return FastForwarder(txn, until).Run(); }

}  // namespace arbiter::engine
