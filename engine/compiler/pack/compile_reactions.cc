// An effect's reactions and its aura: what it does beyond its own modifiers and hooks.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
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

void CompileOccasion(const ReactionDef& def, const Scope& scope, Reaction& reaction,
                     PackBuilder& builder) {
  builder.RequireOneOf(def, {"before", "after", "effect", "ability", "event"});
  if (def.has_before() || def.has_after()) {
    CompileWriteOccasion(def, reaction, builder);
  } else if (def.has_effect()) {
    reaction.kind = Kind::kEffect;
    reaction.effect = CompileQuery(def.effect(), scope, builder);
  } else if (def.has_ability()) {
    reaction.kind = Kind::kAbility;
    reaction.ability = {builder.Find(builder.catalog().abilities, def.ability().ability()),
                        builder.Tags(def.ability().tags())};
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
  if (def.order().has_number())
    reaction.order.push_back(builder.Maybe(def.order().number(), scope));
  for (const std::string& number : def.order().numbers())
    reaction.order.push_back(builder.Maybe(number, scope));
  reaction.test = builder.Maybe(def.if_(), scope, Type::kBoolean);

  reaction.steps.variables = {{reaction.kind == Kind::kBefore ? "amount" : "#0", Type::kNumber}};
  Purpose purpose = reaction.kind == Kind::kAfter ? Purpose::kHook : Purpose::kVeto;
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
            .linger = builder.Seconds(def.linger(), scope, "linger", Time(0)),
            .include_self = def.include_self()};
  scope.has_it = true;
  aura.test = builder.Maybe(def.if_(), scope, Type::kBoolean);
  for (const auto& [text, formula] :
       {std::pair(&def.radius(), aura.radius.get()), std::pair(&def.if_(), aura.test.get())}) {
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
