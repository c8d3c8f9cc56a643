#include <algorithm>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/pack/compile_definitions.h"
#include "engine/text/names.h"

namespace arbiter::engine {
namespace {

void CompileCost(const v1::AbilityDef& def, const Scope& scope, Ability& ability,
                 PackBuilder& builder) {
  ability.cost = CompileAttributeFormulas(def.cost(), scope, builder);
  if (!def.has_cost_effect()) return;
  if (!def.cost().empty()) builder.Error(def.cost_effect(), "give either cost or cost_effect");
  ability.cost_effect = builder.Find(builder.catalog().effects, def.cost_effect());
  if (ability.cost_effect &&
      builder.pack().effects[*ability.cost_effect].lifetime != Effect::Lifetime::kInstant) {
    builder.Error(def.cost_effect(), absl::StrCat("a cost must be instant, but ",
                                                  Quoted(def.cost_effect()), " has a duration"));
  }
}

void CompileCooldown(const v1::AbilityDef& def, const Scope& scope, Ability& ability,
                     PackBuilder& builder) {
  if (def.has_cooldown()) {
    if (def.has_cooldown_effect())
      builder.Error(def.cooldown_effect(), "give either cooldown or cooldown_effect");
    ability.cooldown = builder.Seconds(def.cooldown(), scope, "cooldown", kShortestDuration);
    ability.cooldown_effect = builder.catalog().effects.Find(OwnCooldownName(def.name()));
  } else if (def.has_cooldown_effect()) {
    ability.cooldown_effect = builder.Find(builder.catalog().effects, def.cooldown_effect());
    if (ability.cooldown_effect &&
        builder.pack().effects[*ability.cooldown_effect].grants_tags.empty()) {
      builder.Error(def.cooldown_effect(),
                    absl::StrCat("a cooldown effect works through its grants_tags, but ",
                                 Quoted(def.cooldown_effect()), " grants no tag"));
    }
  }
}

void CompileTrigger(const v1::TriggerDef& def, Ability& ability, PackBuilder& builder) {
  for (const auto& [kind, name] : {std::pair(Trigger::Kind::kEvent, &def.event()),
                                   std::pair(Trigger::Kind::kTagAdded, &def.tag_added()),
                                   std::pair(Trigger::Kind::kTagPresent, &def.tag_present())}) {
    const std::optional<TagId> tag = builder.Find(builder.catalog().tags, *name);
    if (!tag) continue;
    ability.triggers.push_back({kind, *tag});
    if (kind != Trigger::Kind::kEvent) builder.pack().trigger_tags.insert(*tag);
  }
}

}  // namespace

Ability CompileAbility(const v1::AbilityDef& def, PackBuilder& builder) {
  const Scope scope = builder.ScopeOf(Setting::kAbility);
  Ability ability{
      .tags = builder.Tags(def.tags()),
      .grants_tags = builder.Tags(def.grants_tags()),
      .requires_tags = builder.Tags(def.requires_tags()),
      .blocked_by_tags = builder.Tags(def.blocked_by_tags()),
      .blocks = builder.Tags(def.blocks()),
      .cancels = builder.Tags(def.cancels()),
      .instancing = FromSchema<Ability::Instancing>(def.instancing()),
      .retrigger = def.retrigger(),
      .body = CompileSteps(def.steps(), scope, builder),
  };
  ability.commits_at_start = std::ranges::none_of(ability.body.steps, [](const Step& step) {
    return std::holds_alternative<CommitStep>(step.action);
  });
  CompileCost(def, scope, ability, builder);
  CompileCooldown(def, scope, ability, builder);
  for (const v1::TriggerDef& trigger : def.triggers()) CompileTrigger(trigger, ability, builder);
  return ability;
}

std::vector<AbilityGrant> CompileGrants(const Defs<v1::GrantDef>& defs, const Scope& scope,
                                        PackBuilder& builder) {
  std::vector<AbilityGrant> grants;
  for (const v1::GrantDef& def : defs) {
    const std::optional<AbilityId> ability =
        builder.Find(builder.catalog().abilities, def.ability());
    Formula level = builder.Number(def.level(), scope).value_or(Formula::Constant(1));
    if (ability) grants.push_back({*ability, std::move(level)});
  }
  return grants;
}

std::string OwnCooldownName(std::string_view ability) {
  return absl::StrCat("cooldown(", ability, ")");
}

}  // namespace arbiter::engine
