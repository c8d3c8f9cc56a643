#include <initializer_list>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/pack/compile_definitions.h"

namespace arbiter::engine {
namespace {

using Def = v1::EffectDef;

// Reports each of `fields` that the effect has, since without `needed` it would do nothing.
void Forbid(const Def& def, std::initializer_list<int> fields, std::string_view needed,
            PackBuilder& builder) {
  for (const int number : fields) {
    const google::protobuf::FieldDescriptor* field = Def::descriptor()->FindFieldByNumber(number);
    if (field->is_repeated() ? Def::GetReflection()->FieldSize(def, field) > 0
                             : Def::GetReflection()->HasField(def, field)) {
      builder.ErrorAtKey(
          def, number, absl::StrCat(field->name(), " does nothing unless the effect has ", needed));
    }
  }
}

void CompileTiming(const Def& def, const Scope& scope, Effect& effect, PackBuilder& builder) {
  if (def.duration() == "infinite") {
    effect.lifetime = Effect::Lifetime::kInfinite;
  } else if (absl::EqualsIgnoreCase(def.duration(), "infinite")) {
    effect.lifetime = Effect::Lifetime::kInfinite;
    builder.Error(def.duration(), "write \"infinite\" in lower case");
  } else if (def.has_duration()) {
    effect.lifetime = Effect::Lifetime::kTimed;
    effect.duration =
        builder.Seconds(def.duration(), scope, "duration", kShortestDuration).value_or(Formula{});
  } else {
    Forbid(def,
           {Def::kPeriodFieldNumber, Def::kGrantsTagsFieldNumber, Def::kGrantsAbilitiesFieldNumber,
            Def::kActiveWhileFieldNumber, Def::kRemoveWhenFieldNumber, Def::kImmunityFieldNumber,
            Def::kStackingFieldNumber, Def::kOnExpireFieldNumber, Def::kOnRemoveFieldNumber,
            Def::kOnEndFieldNumber},
           "a duration", builder);
  }
  if (def.has_period()) {
    effect.period =
        builder.Seconds(def.period(), scope, "period", kShortestPeriod).value_or(Formula{});
  } else {
    Forbid(def, {Def::kTickOnApplyFieldNumber, Def::kPeriodOnResumeFieldNumber}, "a period",
           builder);
    if (def.has_duration())
      Forbid(def, {Def::kOnExecuteFieldNumber}, "a period, or no duration", builder);
  }
  effect.tick_on_apply = def.tick_on_apply();
  effect.period_on_resume = FromSchema<Effect::Resume>(def.period_on_resume());
}

void CompileModifier(const v1::ModifierDef& def, const Scope& scope, Effect& effect,
                     PackBuilder& builder) {
  const std::optional<AttributeId> attribute =
      builder.Find(builder.catalog().attributes, def.attribute());
  std::optional<Formula> value = builder.Number(def.value(), scope);
  if (!attribute || !value) return;
  if (effect.modifiers_last()) {
    if (builder.pack().attributes[*attribute].meta) {
      builder.Error(def.attribute(),
                    absl::StrCat(def.attribute(), " is a meta attribute, which only instant ",
                                 "effects and ticks can write; add a period or drop the duration"));
    }
    effect.modifies |= AspectOf(*attribute);
    effect.modifier_reads |= value->reads;
  }
  effect.modifiers.push_back(
      {*attribute, FromSchema<ModifierOp>(def.op()), def.channel(), *std::move(value)});
}

Stacking CompileStacking(const v1::StackingDef& def, const Scope& scope, PackBuilder& builder) {
  return {
      .by = FromSchema<Stacking::By>(def.by()),
      .limit = def.limit(),
      .duration = FromSchema<Stacking::Duration>(def.duration()),
      .period = FromSchema<Stacking::Period>(def.period()),
      .expiry = FromSchema<Stacking::Expiry>(def.expiry()),
      .overflow = FromSchema<Stacking::Overflow>(def.overflow()),
      .on_overflow = CompileSteps(def.on_overflow(), scope, builder),
  };
}

void CompileConditions(const Def& def, const Scope& scope, Effect& effect, PackBuilder& builder) {
  effect.apply_if = builder.Compile(def.apply_if(), scope, Type::kBoolean);
  effect.active_while = builder.Compile(def.active_while(), scope, Type::kBoolean);
  effect.remove_when = builder.Compile(def.remove_when(), scope, Type::kBoolean);
  if (effect.active_while) effect.condition_reads |= effect.active_while->reads;
  if (effect.remove_when) effect.condition_reads |= effect.remove_when->reads;

  effect.chance = builder.Number(def.chance(), scope);
  if (const double chance = effect.chance ? effect.chance->constant.value_or(0) : 0;
      chance < 0 || chance > 1) {
    builder.Error(def.chance(), "chance is from 0 to 1; write 25% as 0.25");
  }
}

}  // namespace

Effect CompileEffect(const Def& def, PackBuilder& builder) {
  Effect effect;
  Scope scope = builder.ScopeOf(Setting::kEffect);
  scope.captures = &effect.captures;

  CompileTiming(def, scope, effect, builder);
  for (const v1::ModifierDef& modifier : def.modifiers())
    CompileModifier(modifier, scope, effect, builder);
  CompileConditions(def, scope, effect, builder);
  if (def.has_stacking()) effect.stacking = CompileStacking(def.stacking(), scope, builder);

  effect.grants_tags = builder.Tags(def.grants_tags());
  effect.own_and_granted_tags = builder.Tags(def.tags());
  effect.own_and_granted_tags.insert(effect.own_and_granted_tags.end(), effect.grants_tags.begin(),
                                     effect.grants_tags.end());
  effect.grants_abilities = CompileGrants(def.grants_abilities(), scope, builder);
  effect.immunity = builder.Tags(def.immunity());
  effect.removes.tags = builder.Tags(def.removes());
  effect.cues = builder.Tags(def.cues());

  effect.on_apply = CompileSteps(def.on_apply(), scope, builder);
  effect.on_execute = CompileSteps(def.on_execute(), scope, builder);
  effect.on_expire = CompileSteps(def.on_expire(), scope, builder);
  effect.on_remove = CompileSteps(def.on_remove(), scope, builder);
  effect.on_end = CompileSteps(def.on_end(), scope, builder);
  return effect;
}

}  // namespace arbiter::engine
