#include "engine/world/perform.h"

#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/abilities/activation.h"
#include "engine/abilities/triggers.h"
#include "engine/attributes/write_pipeline.h"
#include "engine/effects/active_effect.h"
#include "engine/effects/application.h"
#include "engine/state/holdings.h"
#include "engine/text/names.h"
#include "engine/world/spawning.h"

namespace arbiter::engine {
namespace {

// Each handler looks up its entities first, and acts only if all were found.
class Performer {
 public:
  explicit Performer(Transaction& txn) : txn_(txn) {}

  MaybeRefusal operator()(const ActivateCommand& command) {
    Entity* owner = Find(command.entity);
    Activation activation{.ability = command.ability, .awaited = true};
    for (const std::string_view name : command.targets) {
      if (const Entity* target = Find(name)) activation.targets.push_back(target->id());
    }
    return missing_ ? missing_ : Activate(txn_, *owner, activation);
  }

  MaybeRefusal operator()(const CancelCommand& command) {
    if (Entity* owner = Find(command.entity))
      EndRunsOf(txn_, *owner, command.ability, Ending::kCancelled);
    return missing_;
  }

  MaybeRefusal operator()(const ApplyCommand& command) {
    Entity* target = Find(command.target);
    const Entity* source = Find(command.source);
    return missing_ ? missing_
                    : ApplyEffect(txn_, *target,
                                  {command.effect, source->id(), command.level, command.values});
  }

  MaybeRefusal operator()(const RemoveCommand& command) {
    if (Entity* target = Find(command.target))
      RemoveEffects(txn_, *target, {.effect = command.effect}, command.stacks);
    return missing_;
  }

  MaybeRefusal operator()(const SendCommand& command) {
    Entity* target = Find(command.target);
    const Entity* source = Find(command.source);
    if (!missing_)
      SendEvent(txn_, *target, command.event,
                {source->id(), target->id(), command.amount, command.values});
    return missing_;
  }

  MaybeRefusal operator()(const LooseTagCommand& command) {
    if (Entity* entity = Find(command.entity))
      (command.add ? AddLooseTag : RemoveLooseTag)(txn_, *entity, command.tag);
    txn_.Settle();
    return missing_;
  }

  MaybeRefusal operator()(const SetCommand& command) {
    Entity* entity = Find(command.entity);
    return missing_ ? missing_
                    : WriteAttribute(
                          txn_, *entity,
                          {command.attribute, ModifierOp::kOverride, command.base, entity->id()});
  }

  // Everyone moves before anything reacts, so no rule sees half of a frame.
  MaybeRefusal operator()(const MoveCommand& command) {
    for (const auto& [name, position] : command.positions) {
      Entity* entity = Find(name);
      if (entity == nullptr) return missing_;
      if (entity->placement().position == position) continue;
      txn_.state.Place(*entity, {.position = position});
      txn_.Emit(entity, Moved{position});
      txn_.Touched(*entity, kPositionAspect);
    }
    txn_.Settle();
    return std::nullopt;
  }

  MaybeRefusal operator()(const SpawnCommand& command) { return Spawn(txn_, command); }

  MaybeRefusal operator()(const DespawnCommand& command) {
    if (Entity* entity = Find(command.entity)) Despawn(txn_, *entity);
    return missing_;
  }

 private:
  Entity* Find(std::string_view name) {
    Entity* entity = txn_.state.FindPresent(name);
    if (entity == nullptr && !missing_) {
      missing_ = Refusal{.reason = Reason::kMissingEntity,
                         .message = absl::StrCat(Quoted(name), " is not in the world")};
    }
    return entity;
  }

  Transaction& txn_;
  MaybeRefusal missing_;
};

}  // namespace

MaybeRefusal Perform(Transaction& txn, const Action& action) {
  return std::visit(Performer(txn), action);
}

}  // namespace arbiter::engine
