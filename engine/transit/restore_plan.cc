#include "engine/transit/restore_plan.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/btree_map.h"
#include "absl/status/status_macros.h"
#include "engine/model/holdings.h"
#include "engine/model/instances.h"
#include "engine/model/name_mapping.h"
#include "engine/render/render.h"
#include "engine/rules/attributes/current_value.h"
#include "engine/rules/economy/inbox.h"
#include "engine/rules/inventory/items.h"
#include "engine/rules/transaction/transaction.h"
#include "engine/transit/parcel.h"
#include "google/protobuf/util/message_differencer.h"

namespace arbiter::engine {
namespace {

// An item that stacks is counted by its name alone, and any other by its instance.
using ItemKey = std::pair<std::string, InstanceId>;
using ItemCounts = absl::btree_map<ItemKey, int64_t>;
using CarriedAmounts = absl::btree_map<std::string, double>;  // By attribute.

std::vector<Entity*> PresentIn(const WorldState& state) {
  std::vector<Entity*> entities = state.All();
  std::erase_if(entities, std::mem_fn(&Entity::departed));
  return entities;
}

class ItemKeys {
 public:
  explicit ItemKeys(const Pack& pack) : pack_(pack), names_(pack, pack) {}

  ItemKey Of(const std::string& item, InstanceId id) const {
    const std::string name = names_.Find(ContentKind::kItem, item).value_or(item);
    return {name, Stacks(pack_, name) ? InstanceId{} : id};
  }

  ItemCounts CountsIn(const WorldState& state) const {
    ItemCounts counts;
    for (const Entity* entity : PresentIn(state)) {
      for (const Posting& held : HoldingsOf(pack_, *entity)) {
        if (held.kind == Posting::Kind::kItem)
          counts[Of(held.name, held.instance)] += static_cast<int64_t>(held.after);
      }
    }
    return counts;
  }

 private:
  const Pack& pack_;
  NameMapping names_;
};

// Turns the saved party into the restored one.
class Restorer {
 public:
  Restorer(Transaction& txn, Entity& character, const WorldState& now, const ItemKeys& keys)
      : txn_(txn), state_(txn.state), character_(character), now_(now), keys_(keys) {}

  MaybeRefusal Run(const ItemCounts& wanted, const CarriedAmounts& carried) {
    GatherSamples(now_);
    GatherSamples(state_);
    KeepWhatOthersRelyOn();
    if (MaybeRefusal refusal = RemoveSurplus(wanted)) return refusal;
    RelabelStacks();
    GiveShortfall(wanted);
    for (const auto& [name, amount] : carried) {
      if (MaybeRefusal refusal = Carry(name, amount)) return refusal;
    }
    return std::nullopt;
  }

 private:
  // One of each item, without its contents, to make the missing ones from.
  void GatherSamples(const WorldState& state) {
    const auto add = [&](const PackedStack& outer) {
      ForEachWithin(outer, [&](const PackedStack& each) {
        const auto [sample, is_new] = samples_.try_emplace(keys_.Of(each.item, each.id), each);
        sample->second.contents.clear();
        sample->second.slot = 0;
      });
    };
    for (const Entity* entity : PresentIn(state)) {
      for (const ItemStack& stack : entity->items()) add(Packed(txn_.pack, stack));
      for (const Letter& letter : entity->inbox()) absl::c_for_each(letter.mail->goods.items, add);
    }
  }

  void KeepWhatOthersRelyOn() {
    const auto is_item = [](const SetAside& row) { return row.kind == ContentKind::kItem; };
    for (Entity* entity : PresentIn(state_)) {
      for (const Handle handle : entity->inbox().KeysWhere([](const Letter&) { return true; }))
        state_.Erase<Letter>(*entity, handle);
      for (const Handle handle : entity->set_aside().KeysWhere(is_item))
        state_.Erase<SetAside>(*entity, handle);
    }

    const auto keep = [&](auto row) {
      row.key = state_.NewHandle();
      state_.Put(character_, std::move(row));
    };
    for (const Entity* entity : PresentIn(now_)) {
      for (Letter letter : entity->inbox()) {
        if (letter.expiry) letter.expiry->order = state_.NewOrder();
        keep(std::move(letter));
      }
      absl::c_for_each(entity->receipts(), keep);
      for (const SetAside& row : entity->set_aside()) {
        if (is_item(row)) keep(row);
      }
    }
  }

  std::vector<InstanceId> InstancesInContainers() const {
    std::vector<InstanceId> ids;
    for (const Entity* entity : PresentIn(state_)) {
      for (const ItemStack& stack : entity->items())
        ForEachWithin(stack, [&](const ItemStack& each) { ids.push_back(each.id); });
    }
    return ids;
  }

  // What is inside an item that goes is lost here, and comes back as a shortfall.
  MaybeRefusal RemoveSurplus(const ItemCounts& wanted) {
    ItemCounts held = keys_.CountsIn(state_);
    for (const InstanceId id : InstancesInContainers()) {
      const std::optional<FoundInstance> found = FindInstance(state_, id);
      if (!found) continue;
      const ItemKey key = keys_.Of(txn_.pack.Name(found->stack->item), id);
      const int64_t count = std::min<int64_t>(held[key] - wanted.at(key), found->stack->count);
      if (count <= 0) continue;
      held[key] -= count;
      if (MaybeRefusal refusal =
              RemoveItems(txn_, *found->holder,
                          {.count = static_cast<uint32_t>(count), .instance = id, .force = true})
                  .failure())
        return refusal;
    }
    return std::nullopt;
  }

  // A stack that was given away whole lives on under its ID, even if others have made up its count.
  void RelabelStacks() {
    for (const InstanceId id : InstancesInContainers()) {
      if (txn_.pack.items[FindInstance(state_, id)->stack->item].stack == 1 ||
          now_.SlotOf(id) != nullptr)
        continue;
      const InstanceId fresh = NewInstance();
      EditInstance(state_, id, [&](ItemStack& stack) { stack.id = fresh; });
    }
  }

  void GiveShortfall(const ItemCounts& wanted) {
    ItemCounts held = keys_.CountsIn(state_);
    Goods goods;
    const auto send = [&] {
      if (goods.empty()) return;
      const InstanceId id = NewInstance();
      AddLetter(txn_, character_,
                {.id = id, .kind = v1::Letter::KIND_OVERFLOW, .goods = std::exchange(goods, {})});
      // What cannot be claimed now waits in the letter.
      std::ignore = ClaimMail(txn_, character_, id, nullptr);
    };
    for (const auto& [key, sample] : samples_) {
      const std::optional<ItemId> item = txn_.pack.catalog.items.Find(key.first);
      for (int64_t missing = wanted.at(key) - held[key]; missing > 0;) {
        PackedStack& stack = goods.items.emplace_back(sample);
        if (!key.second && item) {
          stack.count =
              static_cast<uint32_t>(std::min<int64_t>(missing, txn_.pack.items[*item].stack));
          stack.id = NewInstance();
        }
        missing -= std::max(stack.count, 1U);
        if (goods.items.size() == kMaxGoodsStacks) send();
      }
    }
    send();
  }

  // More may have been given away than was saved, and that leaves no debt.
  MaybeRefusal Carry(const std::string& name, double amount) {
    const std::optional<AttributeId> id = txn_.pack.catalog.attributes.Find(name);
    const AttributeValue* saved = id ? character_.attributes().Find(*id) : nullptr;
    if (saved == nullptr) return std::nullopt;
    AttributeValue value = *saved;
    value.base = std::max(value.base + amount,
                          std::isfinite(value.min) ? value.min : std::min(value.base, 0.0));
    if (txn_.pack.attributes[*id].bounds_hold_base) value.base = value.Bounded(value.base);
    return StoreAttribute(txn_, character_, value);
  }

  InstanceId NewInstance() { return state_.FreeInstanceId(state_.NewHandle()); }

  Transaction& txn_;
  WorldState& state_;
  Entity& character_;
  const WorldState& now_;
  const ItemKeys& keys_;
  absl::btree_map<ItemKey, PackedStack> samples_;
};

// All that is compared of one state, by kind, name and instance.
using Facts = absl::btree_map<std::tuple<v1::Difference::Kind, std::string, InstanceId>, v1::Value>;

Facts FactsOf(const WorldState& state, const Entity& character, const ItemCounts& items) {
  Facts facts;
  const auto add = [&](v1::Difference::Kind kind, const std::string& name, double number,
                       InstanceId id = {}) {
    v1::Value& value = facts[{kind, name, id}];
    value.set_number(value.number() + number);
  };
  for (const auto& [key, count] : items)
    add(v1::Difference::KIND_ITEM, key.first, static_cast<double>(count), key.second);
  const Pack& pack = state.pack();
  for (const AttributeValue& value : character.attributes())
    add(v1::Difference::KIND_ATTRIBUTE, pack.Name(value.key), value.base);
  for (const Grant& grant : character.grants())
    add(v1::Difference::KIND_ABILITY, pack.Name(grant.ability), grant.level);
  for (const ActiveEffect& effect : character.effects())
    add(v1::Difference::KIND_EFFECT, pack.Name(effect.effect), effect.stacks);
  for (const TagCount& tag : character.tags()) {
    if (tag.loose > 0) add(v1::Difference::KIND_TAG, pack.Name(tag.key), tag.loose);
  }
  for (const Property& property : character.properties())
    Render(property.value, state,
           facts[{v1::Difference::KIND_PROPERTY, pack.Name(property.key), {}}]);
  return facts;
}

std::vector<v1::Difference> CompareFacts(Facts saved, Facts now, Facts restored,
                                         CarriedAmounts carried) {
  Facts all = saved;
  all.insert(now.begin(), now.end());
  std::vector<v1::Difference> differences;
  for (const auto& [key, unused] : all) {
    using google::protobuf::util::MessageDifferencer;
    // An item that is short has gone to another, and so has what a bound kept from being taken
    // back.
    const auto& [kind, name, instance] = key;
    const double gained = restored[key].number() - saved[key].number();
    const bool changed_hands = (kind == v1::Difference::KIND_ITEM && gained < 0) ||
                               (kind == v1::Difference::KIND_ATTRIBUTE && carried[name] < 0 &&
                                restored[key].number() > saved[key].number() + carried[name]);
    if (!changed_hands && MessageDifferencer::Equals(saved[key], now[key]) &&
        MessageDifferencer::Equals(now[key], restored[key]))
      continue;
    v1::Difference& difference = differences.emplace_back();
    difference.set_kind(kind);
    difference.set_name(name);
    difference.set_instance(ToString(instance));
    if (saved[key].kind_case() != v1::Value::KIND_NOT_SET) *difference.mutable_saved() = saved[key];
    if (now[key].kind_case() != v1::Value::KIND_NOT_SET) *difference.mutable_now() = now[key];
    if (restored[key].kind_case() != v1::Value::KIND_NOT_SET)
      *difference.mutable_restored() = restored[key];
    difference.set_changed_hands(changed_hands);
  }
  return differences;
}

ItemCounts WantedCounts(const ItemKeys& keys, ItemCounts saved, ItemCounts now,
                        const internal::Operation::Restore& since) {
  ItemCounts made;
  for (const internal::Operation::Restore::Made& each : since.made())
    made[keys.Of(each.item(), ParseInstanceId(each.instance()).value_or(InstanceId{}))] +=
        each.count();
  ItemCounts wanted = saved;
  wanted.insert(now.begin(), now.end());
  for (auto& [key, count] : wanted) {
    const int64_t had = saved[key];
    const int64_t has = now[key];
    count = std::clamp(has - made[key], std::min(had, has), std::max(had, has));
  }
  return wanted;
}

}  // namespace

absl::StatusOr<RestorePlan> PlanRestore(const std::shared_ptr<const Pack>& pack,
                                        const BudgetLimits& limits, RollKey roll_key,
                                        const internal::StoredParcel& now,
                                        internal::StoredParcel saved,
                                        const internal::Operation::Restore& since) {
  ABSL_ASSIGN_OR_RETURN(const std::unique_ptr<World> present,
                        OpenParcel(now, pack, limits, {roll_key}));
  ABSL_ASSIGN_OR_RETURN(const std::unique_ptr<World> past,
                        OpenParcel(saved, pack, limits, {roll_key}));
  const WorldState& state = past->state();
  const EntityId id{saved.entities(0).serial()};
  if (state.FindPresent(id) == nullptr)
    return absl::DataLossError("the save has no character in it");

  const ItemKeys keys(*pack);
  const ItemCounts had = keys.CountsIn(state);
  const ItemCounts has = keys.CountsIn(present->state());
  Facts saved_facts = FactsOf(state, *state.Find(id), had);
  const NameMapping names(*pack, *pack);
  CarriedAmounts carried;
  for (const auto& [name, amount] : since.carried())
    carried[names.Find(ContentKind::kAttribute, name).value_or(name)] += amount;
  past->mutable_state().mail_closed = true;
  const MaybeRefusal refusal = past->Transact(
      0,
      [&](Transaction& txn) {
        txn.muted = true;
        return Restorer(txn, *state.Find(id), present->state(), keys)
            .Run(WantedCounts(keys, had, has, since), carried);
      },
      std::numeric_limits<int32_t>::max());
  if (refusal || state.FindPresent(id) == nullptr)
    return absl::FailedPreconditionError(
        "save: cannot be restored: " +
        (refusal ? refusal->message : "the character would despawn"));

  std::vector<v1::Difference> differences = CompareFacts(
      std::move(saved_facts),
      FactsOf(present->state(), *present->state().Find(EntityId{now.entities(0).serial()}), has),
      FactsOf(state, *state.Find(id), keys.CountsIn(state)), carried);
  CloseParcel(state, saved);
  return RestorePlan{std::move(saved), std::move(differences)};
}

}  // namespace arbiter::engine
