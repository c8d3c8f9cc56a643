// An effect's reactions and its aura: what it does beyond its own modifiers and hooks.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/names.h"
#include "common/spelling.h"
#include "engine/compiler/pack/compile_definitions.h"

namespace arbiter::engine {
namespace {

using schema::ReactionDef;
using Kind = Reaction::Kind;

void CompileWriteOccasion(const ReactionDef& def, Reaction& reaction, PackBuilder& builder) {
  reaction.kind = def.has_before() ? Kind::kBefore : Kind::kAfter;
  const std::string& name = def.has_before() ? def.before() : def.after();
  const std::optional<AttributeId> id = builder.Find(builder.catalog().attributes, name);
  if (!id) return;
  Attribute& attribute = builder.pack().attributes[reaction.attribute = *id];
  attribute.has_reactions = true;
  attribute.is_intercepted |= def.has_before();
  if (attribute.derived)
    builder.Error(name, absl::StrCat(name, " is derived, so nothing writes it"));

  std::vector<std::string> stages;
  stages.reserve(attribute.stages.size());
  for (const StageId stage : attribute.stages)
    stages.push_back(builder.catalog().stages.Name(stage));
  reaction.stage = static_cast<size_t>(std::ranges::find(stages, def.stage()) - stages.begin());
  if (def.has_stage() && reaction.stage == stages.size())
    builder.Error(def.stage(), stages.empty() ? absl::StrCat(name, " has no stages")
                                              : UnknownName("stage", def.stage(), stages));
}

AbilityQuery CompileAbilityQuery(const ReactionDef::Ability& def, PackBuilder& builder) {
  return {builder.Find(builder.catalog().abilities, def.ability()), builder.Tags(def.tags()),
          builder.Tags(def.except())};
}

// `def` is an entry of `add`, `multiply` or `set`, whose key is such as `cooldown` or `cost.Mana`.
void CompileNumber(const schema::NamedFormula& def, CastChanges::Number::Op op, Scope scope,
                   CastChanges& changes, PackBuilder& builder) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(def.name(), absl::MaxSplits('.', 1));
  const auto& [key, name] = parts;
  const std::optional<Quantity> quantity = QuantityOf(key);
  if (!quantity) {
    builder.Error(def, UnknownName("part of a cast", key, QuantityKeys()));
    return;
  }
  if (quantity >= Quantity::kValue ? name.empty() : !name.empty() && quantity != Quantity::kCost) {
    builder.Error(def, name.empty() ? absl::StrCat("say which, as in ", key, ".Name")
                                    : absl::StrCat(key, " takes no name after it"));
  } else if (quantity == Quantity::kCost && !name.empty()) {
    const std::optional<AttributeId> attribute = builder.catalog().attributes.Find(name);
    if (!attribute) builder.Error(def, builder.catalog().attributes.Unknown(name));
    if (attribute && op != CastChanges::Number::Op::kMultiply)
      builder.NoteWrite(*attribute, def.name());
  } else if (quantity == Quantity::kLet) {
    builder.Later([&def, &builder, wanted = name] {
      const auto binds = [&](const Ability& ability) {
        return absl::c_any_of(ability.let.bindings, [&](const LetStep::Binding& each) {
          return ability.program.variables[each.slot].name == wanted;
        });
      };
      if (absl::c_none_of(builder.pack().abilities.all(), binds))
        builder.Error(def, absl::StrCat("no ability has ", Quoted(wanted), " under its own let"));
    });
  }
  scope.is_time = op != CastChanges::Number::Op::kMultiply &&
                  (quantity == Quantity::kCooldown || quantity == Quantity::kWaits ||
                   quantity >= Quantity::kValue);
  changes.numbers.push_back({op, *quantity, name, builder.Maybe(def.formula(), scope)});
}

bool ChangesCast(const ReactionDef& def) {
  return def.add_size() + def.multiply_size() + def.set_size() + def.add_tags_size() > 0 ||
         def.has_targets() || def.has_refuse();
}

void CompileCastKeys(const ReactionDef& def, const Scope& scope, Reaction& reaction,
                     PackBuilder& builder) {
  using Op = CastChanges::Number::Op;
  builder.pack().uses_casts = true;
  reaction.hears_repeats = def.repeats();
  reaction.moment = IfGiven<CastMoment>(def.when()).value_or(CastMoment::kCommitted);
  if (!ChangesCast(def)) return;
  if (def.has_when() && def.when() != ReactionDef::WHEN_STARTED)
    builder.ErrorAtKey(
        def, ReactionDef::kWhenFieldNumber,
        "a reaction that changes a cast runs its steps as that starts; for later, add another");
  if (def.repeats())
    builder.ErrorAtKey(def, ReactionDef::kRepeatsFieldNumber,
                       "a repeat has the changes of the cast that it repeats, and takes no more");
  if (def.has_refuse()) builder.CheckCode(def.refuse());
  if (def.has_refuse() && !def.steps().empty())
    builder.ErrorAtKey(def, ReactionDef::kStepsFieldNumber,
                       "a cast that is refused never starts, so these would never run");
  reaction.moment = CastMoment::kChecking;
  CastChanges& changes = reaction.changes.emplace();
  for (const auto& [op, entries] :
       {std::pair(Op::kAdd, &def.add()), std::pair(Op::kMultiply, &def.multiply()),
        std::pair(Op::kSet, &def.set())}) {
    for (const schema::NamedFormula& entry : *entries)
      CompileNumber(entry, op, scope, changes, builder);
  }
  changes.targets = builder.Maybe(def.targets(), scope, Type::kEntities);
  changes.tags = builder.Tags(def.add_tags());
  changes.refusal = def.refuse();
}

void CompileOccasion(const ReactionDef& def, const Scope& scope, Reaction& reaction,
                     PackBuilder& builder) {
  builder.RequireOneOf(def, {"before", "after", "effect", "ability", "event", "cast"});
  if (def.has_before() || def.has_after()) {
    CompileWriteOccasion(def, reaction, builder);
  } else if (def.has_effect()) {
    reaction.kind = Kind::kEffect;
    reaction.effect = CompileQuery(def.effect(), scope, builder);
  } else if (def.has_ability()) {
    reaction.kind = Kind::kAbility;
    reaction.ability = CompileAbilityQuery(def.ability(), builder);
  } else if (def.has_cast()) {
    reaction.kind = Kind::kCast;
    reaction.ability = CompileAbilityQuery(def.cast(), builder);
  } else {
    reaction.kind = Kind::kEvent;
    reaction.event = builder.Tag(def.event());
  }
  if (def.has_stage() && !def.has_before())
    builder.Error(def.stage(), "a stage is for a before reaction");
  if (def.outgoing() && reaction.kind >= Kind::kAbility)
    builder.ErrorAtKey(def, ReactionDef::kOutgoingFieldNumber,
                       "outgoing is for before, after and effect");
  builder.pack().reaction_kinds.insert(reaction.kind);
}

Reaction CompileReaction(const ReactionDef& def, Scope scope, PackBuilder& builder) {
  Reaction reaction{.outgoing = def.outgoing(), .place = builder.PlaceOf(def)};
  scope.conditional = true;
  CompileOccasion(def, scope, reaction, builder);

  scope.setting = reaction.kind <= Kind::kAfter ? Setting::kWriteReaction : Setting::kEventReaction;
  if (reaction.kind == Kind::kAbility || reaction.kind == Kind::kCast)
    scope.setting = Setting::kCastReaction;
  if (reaction.kind == Kind::kCast) {
    CompileCastKeys(def, scope, reaction, builder);
  } else if (ChangesCast(def) || def.has_when() || def.has_repeats()) {
    builder.Error(
        def,
        "when, repeats, add, multiply, set, targets, add_tags and refuse are for a cast reaction");
  }
  if (!ChangesCast(def) && !builder.places().HasKey(&def, ReactionDef::kStepsFieldNumber) &&
      !builder.places().IsMisspelt(&def))
    builder.Error(def, "\"steps\" is missing");
  if (def.order().has_number())
    reaction.order.push_back(builder.Maybe(def.order().number(), scope));
  for (const std::string& number : def.order().numbers())
    reaction.order.push_back(builder.Maybe(number, scope));
  reaction.test = builder.Maybe(def.if_(), scope, Type::kBoolean);

  reaction.steps.variables = {{reaction.kind == Kind::kBefore ? "amount" : "#0", Type::kNumber}};
  Purpose purpose = reaction.kind == Kind::kAfter || reaction.kind == Kind::kCast ? Purpose::kHook
                                                                                  : Purpose::kVeto;
  if (reaction.kind == Kind::kAbility) {
    purpose = Purpose::kVetoOrRedirect;
    reaction.steps.variables.push_back({"#to", Type::kEntity});
  }
  if (reaction.kind == Kind::kBefore) purpose = Purpose::kBeforeChange;
  AppendSteps(def.steps(), scope, purpose, reaction.steps, builder);
  return reaction;
}

}  // namespace

std::vector<Reaction> CompileReactions(const Defs<ReactionDef>& defs, const Scope& scope,
                                       PackBuilder& builder) {
  std::vector<Reaction> reactions;
  for (const ReactionDef& def : defs) reactions.push_back(CompileReaction(def, scope, builder));
  return reactions;
}

Aura CompileAura(const schema::AuraDef& def, Scope scope, PackBuilder& builder) {
  const std::optional<EffectId> effect = builder.Find(builder.catalog().effects, def.effect());
  Aura aura{.effect = effect.value_or(EffectId{}),
            .radius = builder.Amount(def.radius(), scope, /*whole=*/false),
            .shape = builder.Maybe(def.shape(), scope, Type::kShape),
            .linger = builder.Seconds(def.linger(), scope, "linger", Time(0)),
            .include_self = def.include_self()};
  if (def.has_radius() && def.has_shape())
    builder.Error(def.shape(), "give either radius or shape");
  builder.pack().has_shaped_auras |= !def.has_radius();
  scope.it = Type::kEntity;
  aura.test = builder.Maybe(def.if_(), scope, Type::kBoolean);
  for (const auto& [text, formula] :
       {std::pair(&def.radius(), aura.radius.get()), std::pair(&def.shape(), aura.shape.get()),
        std::pair(&def.if_(), aura.test.get())}) {
    builder.CheckFollowable(*text, formula);
    if (formula != nullptr) builder.pack().aura_reads |= formula->reads.all();
  }
  builder.Later([&def, effect, &builder] {
    if (!effect) return;
    const Effect& given = builder.pack().effects[*effect];
    builder.pack().aura_effect_reads |= (given.apply_if ? given.apply_if->reads.all() : 0) |
                                        (given.remove_when ? given.remove_when->reads.all() : 0);
    if (given.lifetime != Effect::Lifetime::kInfinite || given.stacking)
      builder.Error(def.effect(),
                    "an aura's effect must be infinite, with no stacking; give its modifiers a "
                    "group, so that two auras count once");
  });
  return aura;
}

}  // namespace arbiter::engine
