#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/compiler/pack/compile_definitions.h"

namespace arbiter::engine {
namespace {

using schema::EffectDef;

// Reports each of `fields` that the effect sets, since without `needed` the field does nothing.
void Forbid(const EffectDef& def, std::initializer_list<int> fields, std::string_view needed,
            PackBuilder& builder) {
  for (const int number : fields) {
    const google::protobuf::FieldDescriptor* field =
        EffectDef::descriptor()->FindFieldByNumber(number);
    if (field->is_repeated() ? EffectDef::GetReflection()->FieldSize(def, field) > 0
                             : EffectDef::GetReflection()->HasField(def, field)) {
      builder.ErrorAtKey(
          def, number, absl::StrCat(field->name(), " does nothing unless the effect has ", needed));
    }
  }
}

void CompileTiming(const EffectDef& def, const Scope& scope, Effect& effect, PackBuilder& builder) {
  if (def.duration() == "infinite") {
    effect.lifetime = Effect::Lifetime::kInfinite;
  } else if (absl::EqualsIgnoreCase(def.duration(), "infinite")) {
    effect.lifetime = Effect::Lifetime::kInfinite;
    builder.Error(def.duration(), "write \"infinite\" in lower case");
  } else if (def.has_duration()) {
    effect.lifetime = Effect::Lifetime::kTimed;
    effect.duration = builder.Seconds(def.duration(), scope, "duration", kShortestDuration);
  } else {
    Forbid(def,
           {EffectDef::kPeriodFieldNumber, EffectDef::kGrantsTagsFieldNumber,
            EffectDef::kGrantsAbilitiesFieldNumber, EffectDef::kActiveWhileFieldNumber,
            EffectDef::kRemoveWhenFieldNumber, EffectDef::kImmunityFieldNumber,
            EffectDef::kStackingFieldNumber, EffectDef::kOnExpireFieldNumber,
            EffectDef::kOnRemoveFieldNumber, EffectDef::kOnEndFieldNumber,
            EffectDef::kBlocksFieldNumber, EffectDef::kVariablesFieldNumber,
            EffectDef::kReactionsFieldNumber, EffectDef::kClockFieldNumber,
            EffectDef::kOfflineFieldNumber, EffectDef::kTransferFieldNumber,
            EffectDef::kAuraFieldNumber},
           "a duration", builder);
  }
  if (def.has_period()) {
    effect.period = builder.Seconds(def.period(), scope, "period", kShortestPeriod);
    if (effect.period == nullptr) effect.period = std::make_shared<Formula>();
  } else {
    Forbid(def,
           {EffectDef::kTickOnApplyFieldNumber, EffectDef::kPeriodOnResumeFieldNumber,
            EffectDef::kLivePeriodFieldNumber, EffectDef::kPartialTickFieldNumber},
           "a period", builder);
    if (def.has_duration())
      Forbid(def, {EffectDef::kOnExecuteFieldNumber, EffectDef::kLetFieldNumber},
             "a period, or no duration", builder);
  }
  effect.tick_on_apply = def.tick_on_apply();
  effect.live_period = def.live_period();
  effect.partial_tick = def.partial_tick();
  CompileClock(def.clock(), effect.duration.get(), effect, builder);
  effect.offline = FromSchema<Effect::Offline>(def.offline());
  effect.transfer =
      IfGiven<Effect::Transfer>(def.transfer())
          .value_or(effect.offline == Effect::Offline::kPause ? Effect::Transfer::kPause
                                                              : Effect::Transfer::kRun);
  effect.period_on_resume = FromSchema<Effect::Resume>(def.period_on_resume());
}

void CheckLasting(const schema::ModifierDef& def, const Modifier& modifier, PackBuilder& builder) {
  builder.CheckFollowable(def.value(), &modifier.value);
  builder.CheckFollowable(def.if_(), modifier.condition.get());
  if (builder.pack().attributes[modifier.attribute].meta) {
    builder.Error(def.attribute(),
                  absl::StrCat(def.attribute(), " is a meta attribute, which only instant ",
                               "effects and ticks can write; add a period or drop the duration"));
  }
  builder.Later([&def, attribute = modifier.attribute, &builder] {
    if (!builder.IsSpent(attribute)) return;
    builder.diagnostics().Warn(builder.places().Of(def.attribute()),
                               absl::StrCat(def.attribute(),
                                            " is spent from its base, which a lasting modifier "
                                            "does not change; modify its maximum instead"));
  });
}

void CompileModifier(const schema::ModifierDef& def, Scope scope, Effect& effect,
                     PackBuilder& builder) {
  const std::optional<AttributeId> attribute =
      builder.Find(builder.catalog().attributes, def.attribute());
  MaybeFormula condition = builder.Maybe(def.if_(), scope, Type::kBoolean);
  scope.conditional = def.has_if_();
  std::optional<Formula> value = builder.Number(def.value(), scope);
  if (!attribute || !value) return;
  const Modifier& modifier = effect.modifiers.emplace_back(
      Modifier{*attribute, FromSchema<ModifierOp>(def.op()), def.channel(),
               builder.GroupOf(def.group()), *std::move(value), std::move(condition)});
  if (!effect.modifiers_last()) {
    builder.NoteWrite(*attribute, def.attribute());
    if (def.has_group()) builder.Error(def.group(), "group does nothing unless the modifier lasts");
    return;
  }
  CheckLasting(def, modifier, builder);
  effect.modifies |= AspectOf(*attribute);
  effect.modifier_reads |= modifier.value.reads;
  if (modifier.condition) effect.modifier_reads |= modifier.condition->reads;
}

Stacking CompileStacking(const schema::StackingDef& def, const Scope& scope, PackBuilder& builder) {
  if (def.limit() == 0 && (def.has_overflow() || !def.on_overflow().empty()) &&
      !builder.places().HasKey(&def, schema::StackingDef::kLimitFieldNumber))
    builder.Error(def, "without a limit, this never overflows");
  return {
      .by = FromSchema<Stacking::By>(def.by()),
      .limit = def.limit(),
      .duration = FromSchema<Stacking::Duration>(def.duration()),
      .period = FromSchema<Stacking::Period>(def.period()),
      .expiry = FromSchema<Stacking::Expiry>(def.expiry()),
      .overflow = FromSchema<Stacking::Overflow>(def.overflow()),
      .on_overflow = CompileHook(def.on_overflow(), scope, builder),
  };
}

bool AsksIfSourceExists(const Formula& formula) {
  return absl::c_any_of(formula.nodes, [&](const Formula::Node& node) {
    return node.op == Formula::Op::kExists &&
           formula.nodes[node.operands[0]].op == Formula::Op::kSource;
  });
}

void CompileConditions(const EffectDef& def, const Scope& scope, Effect& effect,
                       PackBuilder& builder) {
  effect.apply_if = builder.Compile(def.apply_if(), scope, Type::kBoolean);
  effect.active_while = builder.Compile(def.active_while(), scope, Type::kBoolean);
  effect.remove_when = builder.Compile(def.remove_when(), scope, Type::kBoolean);
  for (const auto& [text, condition] : {std::pair(&def.active_while(), &effect.active_while),
                                        std::pair(&def.remove_when(), &effect.remove_when)}) {
    if (!*condition) continue;
    builder.CheckFollowable(*text, &**condition);
    if (AsksIfSourceExists(**condition))
      builder.diagnostics().Warn(builder.places().Of(*text),
                                 "a source keeps its last values once it has left, so it always "
                                 "exists; ask present(source)");
    effect.condition_reads |= (*condition)->reads;
  }

  effect.chance = builder.Number(def.chance(), scope);
  if (const double chance = effect.chance ? effect.chance->constant.value_or(0) : 0;
      chance < 0 || chance > 1) {
    builder.Error(def.chance(), "chance is from 0 to 1; write 25% as 0.25");
  }
}

bool TicksPlainly(const Effect& effect, const Pack& pack) {
  const auto is_steady = [](const Formula* formula) {
    return formula == nullptr || !(formula->searches || formula->rolls() || formula->reads_time());
  };
  absl::flat_hash_set<AttributeId> written;
  const auto is_plain = [&](const Modifier& modifier) {
    const Attribute& attribute = pack.attributes[modifier.attribute];
    return is_steady(&modifier.value) && is_steady(modifier.condition.get()) &&
           written.insert(modifier.attribute).second && !attribute.meta &&
           attribute.before_change.empty() && attribute.on_execute.empty();
  };
  return effect.period && effect.let.bindings.empty() && effect.on_execute.empty() &&
         effect.cues.empty() && absl::c_all_of(effect.modifiers, is_plain);
}

void NotePlainTicks(Effect& effect, Pack& pack) {
  effect.has_pure_ticks = TicksPlainly(effect, pack);
  if (!effect.has_pure_ticks) return;
  for (const Modifier& modifier : effect.modifiers)
    pack.tick_reads |=
        modifier.value.reads.all() | (modifier.condition ? modifier.condition->reads.all() : 0);
}

}  // namespace

Effect CompileEffect(const EffectDef& def, PackBuilder& builder) {
  Effect effect;
  builder.set_in_turns(builder.pack().clock_names.Find(def.clock()).has_value());
  Scope scope = builder.ScopeOf(Setting::kEffect);
  scope.captures = &effect.captures;
  std::vector<std::string> own;
  for (const schema::NamedFormula& variable : def.variables()) own.push_back(variable.name());
  scope.own = &own;
  effect.place = builder.PlaceOf(def);
  for (const schema::NamedFormula& variable : def.variables()) {
    builder.CheckWord(variable.name(), "a variable");
    effect.variables.push_back(builder.Maybe(variable.formula(), scope));
  }
  effect.reactions = CompileReactions(def.reactions(), scope, builder);
  if (const std::optional<EffectId> id = builder.catalog().effects.Find(def.name());
      id && absl::c_any_of(effect.reactions,
                           [](const Reaction& each) { return each.changes.has_value(); }))
    builder.pack().cast_changers.push_back(*id);
  if (def.has_aura()) effect.aura = CompileAura(def.aura(), scope, builder);

  CompileTiming(def, scope, effect, builder);
  CompileConditions(def, scope, effect, builder);
  if (def.has_stacking()) effect.stacking = CompileStacking(def.stacking(), scope, builder);

  effect.tags = builder.Tags(def.tags());
  effect.grants_tags = builder.Tags(def.grants_tags());
  effect.grants_abilities = CompileGrants(def.grants_abilities(), scope, builder);
  effect.blocks = builder.Tags(def.blocks());
  effect.cancels = builder.Tags(def.cancels());
  for (const schema::EffectQueryDef& query : def.immunity())
    effect.immunity.push_back(CompileQuery(query, scope, builder));
  for (const schema::EffectQueryDef& query : def.removes())
    effect.removes.push_back(CompileQuery(query, scope, builder));
  effect.on_apply = CompileHook(def.on_apply(), scope, builder);
  effect.on_expire = CompileHook(def.on_expire(), scope, builder);
  effect.on_remove = CompileHook(def.on_remove(), scope, builder);
  effect.on_end = CompileHook(def.on_end(), scope, builder);

  scope.variables = &effect.on_execute.variables;
  effect.let = CompileLet(def.let(), scope, effect.on_execute, builder);
  for (const schema::ModifierDef& modifier : def.modifiers())
    CompileModifier(modifier, scope, effect, builder);
  for (const schema::CueDef& cue : def.cues())
    effect.cues.push_back(CompileCue(cue, scope, builder));
  AppendSteps(def.on_execute(), scope, Purpose::kHook, effect.on_execute, builder);
  NotePlainTicks(effect, builder.pack());
  return effect;
}

void CompileClock(const std::string& name, const Formula* duration, Effect& effect,
                  PackBuilder& builder) {
  const NameTable<NamedClockId>& clocks = builder.pack().clock_names;
  effect.on_wall_clock = name.empty() ? duration != nullptr && duration->counts_to_date()
                                      : name == "wall" && !clocks.Find(name);
  if (!effect.on_wall_clock) effect.clock = builder.Find(clocks, name);
}

EffectQuery CompileQuery(const schema::EffectQueryDef& def, Scope scope, PackBuilder& builder) {
  if (def.ByteSizeLong() == 0 && !builder.places().IsMisspelt(&def))
    builder.Error(def, "this query says nothing of which effects it means");
  scope.conditional = true;
  EffectQuery query{
      .effect = builder.Find(builder.catalog().effects, def.effect()),
      .attribute = builder.Find(builder.catalog().attributes, def.attribute()),
      .tags = builder.Tags(def.tags()),
      .all_tags = builder.Tags(def.all_tags()),
      .no_tags = builder.Tags(def.no_tags()),
      .own_tags = builder.Tags(def.own_tags()),
      .granted_tags = builder.Tags(def.granted_tags()),
      .source_object = builder.Maybe(def.source_object(), scope, Type::kEntity),
  };
  if (def.has_tag()) query.all_tags.push_back(builder.Tag(def.tag()));
  scope.it = Type::kEntity;
  query.source_if = builder.Maybe(def.source_if(), scope, Type::kBoolean);
  return query;
}

}  // namespace arbiter::engine
