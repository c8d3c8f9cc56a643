#include "cli/scenario/case_runner.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/document/schema_reader.h"
#include "engine/formula/compile.h"
#include "engine/values/refusal.h"
#include "google/protobuf/util/message_differencer.h"
#include "google/protobuf/util/time_util.h"

namespace arbiter::cli {
namespace {

using Step = v1::ScenarioStepDef;
using Strings = google::protobuf::RepeatedPtrField<std::string>;
using NamedFormulas = google::protobuf::RepeatedPtrField<v1::NamedFormula>;

constexpr double kTolerance = 1e-6;

std::string Show(const v1::Value& value) {
  if (value.has_number()) return absl::StrFormat("%.10g", value.number());
  if (value.has_boolean()) return value.boolean() ? "true" : "false";
  if (value.has_entity()) return value.entity();
  return absl::StrCat("[", absl::StrJoin(value.entities().ids(), ", "), "]");
}

bool Matches(const v1::Value& expected, const v1::Value& actual) {
  if (!expected.has_number() || !actual.has_number())
    return google::protobuf::util::MessageDifferencer::Equals(expected, actual);
  return std::abs(actual.number() - expected.number()) <=
         kTolerance * std::max(1.0, std::abs(expected.number()));
}

std::string Verdict(bool accepted, v1::Reason reason) {
  const auto* known = v1::Reason_descriptor()->FindValueByNumber(reason);
  return accepted ? "accepted"
                  : absl::StrCat("refused: ", known == nullptr ? "?" : engine::YamlName(*known));
}

class CaseRunner {
 public:
  CaseRunner(const Scenario& scenario, Stage& stage) : scenario_(scenario), stage_(stage) {}

  std::vector<engine::Diagnostic> Run(const v1::ScenarioDef::Case& one) {
    if (const absl::Status opened = stage_.OpenWorld(scenario_.def.seed()); !opened.ok()) {
      Fail(one, opened.message());
      return failures_.Sorted();
    }
    for (const v1::ScenarioDef::Entity& entity : scenario_.def.entities()) {
      if (failures_.empty()) Execute(entity, Spawn(entity), std::nullopt);
    }
    for (const Step& step : one.steps()) {
      if (!failures_.empty()) break;
      for (const v1::NamedFormula& expectation : step.expect()) Expect(expectation);
      if (step.expect().empty())
        Execute(step, CommandOf(step),
                step.has_refused() ? std::optional(step.refused()) : std::nullopt);
    }
    stage_.CloseWorld();
    return failures_.Sorted();
  }

 private:
  template <typename Part>
  void Execute(const Part& part, const v1::Command& command, std::optional<v1::Reason> refused) {
    if (!failures_.empty()) return;
    const absl::StatusOr<v1::Outcome> outcome = stage_.Execute(command);
    if (!outcome.ok()) {
      Fail(part, outcome.status().message());
      return;
    }
    const std::string expected = Verdict(!refused, refused.value_or(v1::REASON_UNSPECIFIED));
    const std::string actual = Verdict(outcome->accepted(), outcome->refusal().reason());
    if (expected == actual) return;
    Fail(part,
         absl::StrCat(
             "expected ", expected, ", actual ", actual,
             outcome->accepted() ? "" : absl::StrCat(" (", outcome->refusal().message(), ")")));
  }

  void Expect(const v1::NamedFormula& expectation) {
    const std::optional<v1::Value> actual = Evaluate(expectation.name());
    const std::optional<v1::Value> expected = Evaluate(expectation.formula());
    if (!actual || !expected || Matches(*expected, *actual)) return;
    Fail(expectation, absl::StrCat(expectation.name(), ": expected ", Show(*expected), ", actual ",
                                   Show(*actual)));
  }

  // Compiling here first gives an error its column, and saves asking the stage about a constant.
  std::optional<v1::Value> Evaluate(const std::string& text,
                                    std::optional<engine::Type> wanted = std::nullopt,
                                    bool is_time = false) {
    const engine::CompiledFormula compiled =
        engine::CompileFormula(text,
                               {.catalog = &scenario_.pack.pack->catalog,
                                .setting = engine::Setting::kQuery,
                                .is_time = is_time},
                               wanted);
    for (const engine::FormulaError& error : compiled.errors)
      failures_.Error(scenario_.places.Of(text).Within(text, error.offset), error.message);
    if (!compiled.errors.empty()) return std::nullopt;
    if (compiled.formula.constant) {
      v1::Value value;
      value.set_number(*compiled.formula.constant);
      return value;
    }
    const absl::StatusOr<v1::Value> value = stage_.Evaluate(text);
    if (value.ok() && !value->has_error()) return *value;
    Fail(text, absl::StrCat(text, ": ", value.ok() ? value->error() : value.status().message()));
    return std::nullopt;
  }

  double Number(const std::string& text, bool is_time = false) {
    return text.empty()
               ? 0
               : Evaluate(text, engine::Type::kNumber, is_time).value_or(v1::Value()).number();
  }

  void Numbers(const NamedFormulas& formulas, google::protobuf::Map<std::string, double>& out) {
    for (const v1::NamedFormula& formula : formulas)
      out[formula.name()] = Number(formula.formula());
  }

  template <typename Part>
  v1::Position Point(const Part& part, const Strings& coordinates) {
    v1::Position position;
    if (coordinates.size() != 2 && coordinates.size() != 3) {
      Fail(part, "a position is [x, y, z], or [x, y]");
      return position;
    }
    position.set_x(Number(coordinates[0]));
    position.set_y(Number(coordinates[1]));
    if (coordinates.size() == 3) position.set_z(Number(coordinates[2]));
    return position;
  }

  v1::Command Spawn(const v1::ScenarioDef::Entity& entity) {
    v1::Command command;
    v1::Spawn& spawn = *command.mutable_spawn();
    spawn.set_entity(entity.name());
    spawn.set_archetype(entity.archetype());
    if (!entity.position().empty()) *spawn.mutable_position() = Point(entity, entity.position());
    *spawn.mutable_attribute_sets() = entity.attribute_sets();
    Numbers(entity.attributes(), *spawn.mutable_attributes());
    *spawn.mutable_tags() = entity.tags();
    *spawn.mutable_effects() = entity.effects();
    for (const v1::GrantDef& grant : entity.abilities()) {
      v1::Spawn::Ability& ability = *spawn.add_abilities();
      ability.set_ability(grant.ability());
      if (grant.has_level()) ability.mutable_level()->set_value(Number(grant.level()));
    }
    return command;
  }

  v1::Command CommandOf(const Step& step) {
    v1::Command command;
    if (step.has_activate()) {
      command.mutable_activate()->set_entity(step.activate().entity());
      command.mutable_activate()->set_ability(step.activate().ability());
      *command.mutable_activate()->mutable_targets() = step.activate().targets();
    } else if (step.has_cancel()) {
      command.mutable_cancel()->set_entity(step.cancel().entity());
      command.mutable_cancel()->set_ability(step.cancel().ability());
    } else if (step.has_apply()) {
      v1::Apply& apply = *command.mutable_apply();
      apply.set_effect(step.apply().effect());
      apply.set_target(step.apply().target());
      apply.set_source(step.apply().source());
      if (step.apply().has_level()) apply.mutable_level()->set_value(Number(step.apply().level()));
      Numbers(step.apply().values(), *apply.mutable_values());
    } else if (step.has_remove()) {
      if (step.remove().has_stacks() && step.remove().stacks() == 0)
        Fail(step, "stacks must be 1 or more; leave it out to remove all");
      command.mutable_remove()->set_effect(step.remove().effect());
      command.mutable_remove()->set_target(step.remove().target());
      command.mutable_remove()->set_stacks(step.remove().stacks());
    } else if (step.has_send()) {
      v1::Send& send = *command.mutable_send();
      send.set_event(step.send().event());
      send.set_target(step.send().target());
      send.set_source(step.send().source());
      send.set_amount(Number(step.send().amount()));
      Numbers(step.send().values(), *send.mutable_values());
    } else if (step.has_add_tag() || step.has_remove_tag()) {
      const Step::Tag& tag = step.has_add_tag() ? step.add_tag() : step.remove_tag();
      v1::LooseTag& loose =
          step.has_add_tag() ? *command.mutable_add_tag() : *command.mutable_remove_tag();
      loose.set_entity(tag.entity());
      loose.set_tag(tag.tag());
    } else if (step.has_set()) {
      command.mutable_set()->set_entity(step.set().entity());
      command.mutable_set()->set_attribute(step.set().attribute());
      command.mutable_set()->set_base(Number(step.set().base()));
    } else if (step.has_move()) {
      (*command.mutable_move()->mutable_positions())[step.move().entity()] =
          Point(step, step.move().position());
    } else if (step.has_despawn()) {
      command.mutable_despawn()->set_entity(step.despawn().entity());
    } else {
      Advance(step.advance(), *command.mutable_advance());
    }
    return command;
  }

  void Advance(const std::string& text, v1::Advance& advance) {
    if (text.empty()) return;  // The engine will say that it is required.
    const engine::OrRefusal<engine::Time> time =
        engine::CheckedTime(Number(text, true), "time to advance", engine::Time(0));
    if (time.ok()) {
      *advance.mutable_by() =
          google::protobuf::util::TimeUtil::MicrosecondsToDuration(time->count());
    } else {
      Fail(text, time.refusal().message);
    }
  }

  template <typename Part>
  void Fail(const Part& part, std::string_view message) {
    failures_.Error(scenario_.places.Of(part), std::string(message));
  }

  const Scenario& scenario_;
  Stage& stage_;
  engine::Diagnostics failures_;
};

}  // namespace

std::vector<engine::Diagnostic> RunCase(const Scenario& scenario, const v1::ScenarioDef::Case& one,
                                        Stage& stage) {
  return CaseRunner(scenario, stage).Run(one);
}

}  // namespace arbiter::cli
