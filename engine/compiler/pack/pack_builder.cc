#include "engine/compiler/pack/pack_builder.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <memory>
#include <utility>
#include <variant>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/names.h"
#include "engine/formula/compile.h"
#include "engine/formula/evaluate.h"

namespace arbiter::engine {

namespace {

// Decoding leaves U+FFFD for what it cannot read.
bool IsLegible(std::string_view name, const Location& where, Diagnostics& diagnostics) {
  if (!absl::StrContains(name, "\uFFFD")) return true;
  diagnostics.Error(
      where,
      absl::StrCat(Quoted(name), " has a letter that cannot be read; save the file as UTF-8"));
  return false;
}

// Whether the formula's value can change just because time passes: it reads `now` or a countdown.
// Comparing a countdown with 0 does not count: that changes only when an effect starts or ends.
bool ChangesWithTimeAlone(const Formula& formula) {
  using Op = Formula::Op;
  const auto is_countdown = [](const Formula::Node& node) {
    return node.op == Op::kRemaining || node.op == Op::kOwnRemaining || node.op == Op::kCooldown ||
           node.op == Op::kCountdownOfActive;
  };
  const auto is_zero = [](const Formula::Node& node) {
    return node.op == Op::kNumber && node.number == 0;
  };
  const auto tests_for_zero = [&](const Formula::Node& node) {
    if (node.op < Op::kEqual || node.op > Op::kAtLeast) return false;
    const Formula::Node& left = formula.nodes[node.operands[0]];
    const Formula::Node& right = formula.nodes[node.operands[1]];
    return (is_countdown(left) && is_zero(right)) || (is_zero(left) && is_countdown(right));
  };
  return formula.Uses({Op::kNow, Op::kWallTime, Op::kUntil, Op::kUntilEnd}) ||
         absl::c_count_if(formula.nodes, is_countdown) >
             absl::c_count_if(formula.nodes, tests_for_zero);
}

}  // namespace

void PackBuilder::DeclareTag(std::string_view name, const Location& where) {
  if (!IsLegible(name, where, diagnostics_)) return;
  const absl::StatusOr<TagId> tag = pack_.catalog.tags.Declare(name);
  if (!tag.ok()) diagnostics_.Error(where, std::string(tag.status().message()));
  declared_.try_emplace({"tag", std::string(name)}, where);
}

void PackBuilder::ResolveRedirects() {
  constexpr int kMaxRedirects = 100;
  TagRegistry& tags = pack_.catalog.tags;
  absl::flat_hash_map<std::string, const Redirect*> by_old_name;
  for (const Redirect& redirect : redirects_)
    by_old_name.try_emplace(absl::AsciiStrToLower(redirect.from), &redirect);

  std::vector<std::pair<std::string_view, TagId>> resolved;
  for (const Redirect& redirect : redirects_) {
    const auto object = [&](const std::string& why) {
      redirect.imported ? diagnostics_.Warn(redirect.where, "this redirect is skipped: " + why)
                        : diagnostics_.Error(redirect.where, why);
    };
    const Redirect* last = &redirect;
    for (int hops = 0; hops < kMaxRedirects && !tags.Find(last->to); ++hops) {
      const auto next = by_old_name.find(absl::AsciiStrToLower(last->to));
      if (next != by_old_name.end()) last = next->second;
    }
    const std::optional<TagId> tag = tags.Find(last->to);
    if (tags.Find(redirect.from)) {
      object(absl::StrCat(Quoted(redirect.from), " is still declared"));
    } else if (!absl::EqualsIgnoreCase(by_old_name.at(absl::AsciiStrToLower(redirect.from))->to,
                                       redirect.to)) {
      object(absl::StrCat(Quoted(redirect.from), " is already redirected elsewhere"));
    } else if (tag) {
      resolved.emplace_back(redirect.from, *tag);
    } else if (by_old_name.contains(absl::AsciiStrToLower(last->to))) {
      object("these redirects go round in a circle, or through more than 100 names");
    } else if (!diagnostics_.full()) {
      object(redirect.imported ? absl::StrCat(Quoted(last->to), " is not declared")
                               : tags.Unknown(last->to));
    }
  }
  for (const auto& [name, tag] : resolved) tags.Redirect(name, tag);
}

void PackBuilder::DeclareCurve(std::string_view name, const Location& where,
                               std::vector<Curve::Key> keys, const Curve::Shape& shape) {
  std::ranges::sort(keys, {}, &Curve::Key::input);
  const auto twin = std::ranges::adjacent_find(keys, {}, &Curve::Key::input);
  if (twin != keys.end()) {
    diagnostics_.Error(
        where, absl::StrCat("curve ", Quoted(name), " has the key ", twin->input, " twice"));
  }
  if (Declare(pack_.catalog.curves, name, where))
    pack_.catalog.curve_values.Add(Curve(std::move(keys), shape));
}

bool PackBuilder::Claim(std::string_view kind, std::string_view name, const Location& where) {
  if (!IsLegible(name, where, diagnostics_)) return false;
  if (const absl::Status valid = CheckId(absl::StrCat(kind, " name"), name); !valid.ok()) {
    diagnostics_.Error(where, std::string(valid.message()));
    return false;
  }
  const auto [first, is_new] = declared_.try_emplace(std::pair(kind, std::string(name)), where);
  if (!is_new) {
    diagnostics_.Error(where, absl::StrCat("duplicate ", kind, " ", Quoted(name),
                                           "; the first is at ", first->second.ToString()));
  }
  return is_new;
}

std::optional<Formula> PackBuilder::Compile(const std::string& text, const Scope& scope,
                                            std::optional<Type> wanted) {
  if (text.empty() || diagnostics_.full()) return std::nullopt;
  CompiledFormula compiled = CompileFormula(text, scope, wanted);
  if (compiled.errors.empty()) {
    pack_.uses_casts |= compiled.formula.uses_casts;
    pack_.uses_own_item |= compiled.formula.uses_own_item;
    if (!compiled.formula.constant) {
      compiled.formula.text = text;
      compiled.formula.place = PlaceOf(text);
    }
    return std::move(compiled.formula);
  }
  for (FormulaError& error : compiled.errors) {
    diagnostics_.Error(places_.Of(text).Within(text, error.offset), std::move(error.message));
  }
  return std::nullopt;
}

MaybeFormula PackBuilder::Maybe(const std::string& text, const Scope& scope,
                                std::optional<Type> wanted) {
  std::optional<Formula> formula = Compile(text, scope, wanted);
  return formula ? std::make_shared<Formula>(*std::move(formula)) : nullptr;
}

MaybeFormula PackBuilder::Seconds(const std::string& text, Scope scope, std::string_view what,
                                  Time shortest) {
  scope.is_time = true;
  MaybeFormula formula = Maybe(text, scope);
  if (!formula || !formula->constant) return formula;
  const OrRefusal<Time> time = CheckedTime(*formula->constant, what, shortest);
  if (!time.ok()) Error(text, time.refusal().message);
  return formula;
}

MaybeFormula PackBuilder::Amount(const std::string& text, const Scope& scope, bool whole) {
  MaybeFormula formula = Maybe(text, scope);
  const double number = formula ? formula->constant.value_or(0) : 0;
  if (number < 0 || (whole && number != std::floor(number)))
    Error(text, whole ? "this must be a whole number, 0 or more" : "this must be 0 or more");
  return formula;
}

std::optional<Value> PackBuilder::Constant(const std::string& text, Type type) {
  static const Catalog& no_names = *new Catalog;
  const bool has_names = Type(type.kind).is_content() || Type(type.element).is_content() ||
                         Type(type.key).is_content();
  const Catalog& catalog = has_names ? pack_.catalog : no_names;
  const std::optional<Formula> formula = Compile(text, {.catalog = &catalog}, type);
  if (!formula) return std::nullopt;
  const bool reads = formula->searches || formula->reads.all() != 0;
  std::optional<Value> value = reads ? std::nullopt : EvaluateAnyConstant(*formula, catalog);
  if (!value)
    Error(text, type == Type::kNumber ? "this is not a finite number" : "this is not a constant");
  return value;
}

std::optional<double> PackBuilder::ConstantNumber(const std::string& text) {
  const std::optional<Value> value = Constant(text, Type::kNumber);
  return value ? std::optional(std::get<double>(*value)) : std::nullopt;
}

std::optional<Time> PackBuilder::ConstantTime(const std::string& text, std::string_view what,
                                              Time shortest) {
  const MaybeFormula seconds = Seconds(text, ScopeOf(Setting::kConstant), what, shortest);
  if (seconds != nullptr && !seconds->constant) Error(text, "this is not a finite number");
  return seconds != nullptr && seconds->constant ? FromSeconds(*seconds->constant) : std::nullopt;
}

void PackBuilder::RequireValues(const std::string& name, EffectId effect,
                                std::vector<std::string> given) {
  Later([this, &name, effect, given = std::move(given)] {
    for (const std::string& value : pack_.effects[effect].captures.required_values) {
      if (!absl::c_linear_search(given, value))
        diagnostics_.Warn(places_.Of(name),
                          absl::StrCat(name, " reads values.", value,
                                       ", which this does not set, so it will be refused"));
    }
  });
}

void PackBuilder::CheckWord(const std::string& name, std::string_view what) {
  if (IsIdentifier(name) &&
      !absl::c_linear_search(std::array{"true", "false", "and", "or", "not"}, name))
    return;
  Error(name, absl::StrCat(Quoted(name), " cannot name ", what, "; use letters, digits and _"));
}

void PackBuilder::RequireOneOf(const google::protobuf::Message& def,
                               std::initializer_list<std::string_view> keys) {
  const auto given = std::ranges::count_if(keys, [&](std::string_view key) {
    const google::protobuf::FieldDescriptor* field = def.GetDescriptor()->FindFieldByName(key);
    return field->is_repeated() ? def.GetReflection()->FieldSize(def, field) > 0
                                : places_.HasKey(&def, field->number());
  });
  if (given != 1 && !places_.IsMisspelt(&def))
    Error(def, absl::StrCat("this takes exactly one of ", absl::StrJoin(keys, ", ")));
}

void PackBuilder::CheckFollowable(const std::string& text, const Formula* formula) {
  if (formula != nullptr && formula->searches)
    Error(text,
          "this cannot follow which entities a search would find; search once, in a let or a "
          "snapshot");
  if (formula != nullptr) CheckNoRollsOrTime(text, *formula);
}

void PackBuilder::CheckNoRollsOrTime(const std::string& text, const Formula& formula) {
  if (formula.rolls())
    Error(text,
          "this would roll again whenever it is looked at; roll once, in a let, a variable or a "
          "snapshot");
  for (const Formula::Node& node : formula.nodes) {
    if (node.op >= Formula::Op::kDuring && node.op <= Formula::Op::kStartsSince)
      pack_.followed_schedules.insert(ScheduleId{node.id});
  }
  if (!ChangesWithTimeAlone(formula)) return;
  // A countdown on a named clock changes in steps, and each step triggers a re-evaluation.
  const auto counts_turns = [this](const Formula::Node& node) {
    using Op = Formula::Op;
    if (node.op != Op::kRemaining && node.op != Op::kCooldown)
      return !absl::c_linear_search(std::array{Op::kNow, Op::kOwnRemaining, Op::kCountdownOfActive,
                                               Op::kWallTime, Op::kUntil, Op::kUntilEnd},
                                    node.op);
    if (node.arity == 2) return false;  // It is not known which effect or ability this is about.
    if (node.op == Op::kRemaining) return pack_.effects[EffectId{node.id}].clock.has_value();
    const std::optional<EffectId> own = pack_.abilities[AbilityId{node.id}].own_cooldown;
    return own && pack_.effects[*own].clock;
  };
  Later([this, counts_turns, where = places_.Of(text), nodes = formula.nodes, turns = in_turns_] {
    const auto is_followed = [&](const Formula::Node& node) {
      return counts_turns(node) || (turns && node.op == Formula::Op::kOwnRemaining);
    };
    if (absl::c_all_of(nodes, is_followed)) return;
    diagnostics_.ErrorUnlessStored(
        where,
        "this is computed again when something that it reads changes, and the passing of time "
        "alone is no change; use a duration, a period, a wait or a timeout, or read the time "
        "once, in a let, a variable or a snapshot");
  });
}

void PackBuilder::NoteCost(AttributeId attribute) { costs_.insert(attribute); }

void PackBuilder::NoteActivation(const AbilityQuery& query) {
  if (query.ability) ++activations_[*query.ability];
  activated_tags_.insert(query.tags.begin(), query.tags.end());
}

bool PackBuilder::IsStartedOnlyBySteps(AbilityId ability) const {
  if (bound_to_input_.contains(ability)) return false;
  const Ability& def = pack_.abilities[ability];
  const int64_t by_itself = absl::c_count_if(def.program.steps, [&](const Step& step) {
    const auto* activate = GetIf<ActivateStep>(std::get_if<Action>(&step.action));
    return activate != nullptr && activate->query.ability == ability;
  });
  const auto named = activations_.find(ability);
  return (named != activations_.end() && named->second > by_itself) ||
         absl::c_any_of(activated_tags_, [&](TagId tag) {
           return pack_.catalog.tags.FirstMatch(def.tags, {tag}).has_value();
         });
}

void PackBuilder::NoteWrite(AttributeId attribute, const std::string& name) {
  written_.insert(attribute);
  Later([this, attribute, &name] {
    if (pack_.attributes[attribute].derived)
      Error(name, absl::StrCat(name, " is derived, so nothing can write it"));
  });
}

bool PackBuilder::IsSpent(AttributeId attribute) const {
  const Attribute& def = pack_.attributes[attribute];
  return costs_.contains(attribute) || (written_.contains(attribute) && def.bounds_hold_base &&
                                        def.max && def.max->reads.self != 0);
}

uint32_t PackBuilder::GroupOf(const std::string& name) {
  return name.empty() ? 0 : groups_.try_emplace(name, groups_.size() + 1).first->second;
}

void PackBuilder::Finish() {
  for (const AttributeId attribute : written_) pack_.attributes[attribute].is_written = true;
  for (const AttributeId attribute : costs_) pack_.attributes[attribute].is_written = true;
  for (const std::function<void()>& check : std::exchange(later_, {})) check();
}

}  // namespace arbiter::engine
