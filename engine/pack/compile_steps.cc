#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/pack/compile_definitions.h"
#include "engine/text/names.h"

namespace arbiter::engine {
namespace {

using Def = v1::StepDef;

StepIndex CountSteps(const Defs<Def>& defs) {
  auto count = static_cast<StepIndex>(defs.size());
  for (const Def& def : defs) count += CountSteps(def.then()) + CountSteps(def.else_());
  return count;
}

class StepCompiler {
 public:
  StepCompiler(const Scope& scope, Program& program, PackBuilder& builder)
      : scope_(scope), program_(program), builder_(builder), catalog_(builder.catalog()) {
    scope_.variables = &program.variables;
  }

  // Appends `defs`, the last of which goes on to `after`. Returns where they start.
  StepIndex List(const Defs<Def>& defs, StepIndex after) {
    const auto first = static_cast<StepIndex>(program_.steps.size());
    for (int i = 0; i < defs.size(); ++i) {
      const Def& def = defs[i];
      const auto index = static_cast<StepIndex>(program_.steps.size());
      const StepIndex next = i + 1 == defs.size()
                                 ? after
                                 : index + 1 + CountSteps(def.then()) + CountSteps(def.else_());
      program_.steps.emplace_back();
      CheckKeys(def);
      Step::Action action = Action(def, next);
      program_.steps[index] = {std::move(action), next};
    }
    return defs.empty() ? after : first;
  }

 private:
  void CheckKeys(const Def& def) {
    const bool has_branch = !def.then().empty() || !def.else_().empty();
    const bool acts = def.has_commit() || def.has_end() || def.has_wait() || def.has_apply() ||
                      def.has_remove() || def.has_change() || def.has_send() || def.has_cue() ||
                      !def.let().empty();
    if (has_branch && acts && !def.has_if_()) {
      builder_.Error(def, "then and else belong to an if");
    } else if (def.has_if_() && !has_branch && !acts && !builder_.places().IsMisspelt(&def)) {
      builder_.Error(def, "an if needs steps under then or else, in the same item");
    }
    if (scope_.setting != Setting::kAbility && (def.has_wait() || def.has_commit())) {
      builder_.Error(
          def, absl::StrCat("only an ability's steps can ", def.has_wait() ? "wait" : "commit"));
    }
  }

  Step::Action Action(const Def& def, StepIndex next) {
    if (def.has_if_() || !def.then().empty() || !def.else_().empty()) return If(def, next);
    if (def.has_commit()) return CommitStep{};
    if (def.has_end()) return EndStep{};
    if (def.has_wait())
      return WaitStep{builder_.Seconds(def.wait(), scope_, "wait", Time(0)).value_or(Formula{})};
    if (def.has_apply()) return Apply(def.apply());
    if (def.has_remove()) return Remove(def.remove());
    if (def.has_change()) return Change(def.change());
    if (def.has_send()) return Send(def.send());
    if (def.has_cue()) return CueStep{Tag(def.cue().tag()), Entities(def.cue().at())};
    return Let(def.let());
  }

  IfStep If(const Def& def, StepIndex next) {
    IfStep step{builder_.Compile(def.if_(), scope_, Type::kBoolean).value_or(Formula{})};
    const size_t start = program_.steps.size();
    const bool was_conditional = std::exchange(scope_.conditional, true);
    step.if_true = List(def.then(), next);
    step.if_false = List(def.else_(), next);
    // If a branch can end the program, every step after it is conditional too.
    scope_.conditional =
        was_conditional ||
        std::ranges::any_of(absl::MakeSpan(program_.steps).subspan(start), [](const Step& inner) {
          return std::holds_alternative<EndStep>(inner.action);
        });
    return step;
  }

  ApplyStep Apply(const Def::Apply& def) {
    return {builder_.Find(catalog_.effects, def.effect()).value_or(EffectId{}), Entities(def.to()),
            builder_.Number(def.level(), scope_), Values(def.values())};
  }

  RemoveStep Remove(const Def::Remove& def) {
    if (def.has_effect() != def.tags().empty() && !builder_.places().IsMisspelt(&def))
      builder_.Error(def, "remove takes either effect or tags");
    return {{builder_.Find(catalog_.effects, def.effect()), builder_.Tags(def.tags())},
            Entities(def.from()),
            builder_.Number(def.stacks(), scope_)};
  }

  ChangeStep Change(const Def::Change& def) {
    return {builder_.Find(catalog_.attributes, def.attribute()).value_or(AttributeId{}),
            NumberOrZero(def.by()), Entities(def.of())};
  }

  SendStep Send(const Def::Send& def) {
    return {Tag(def.event()), Entities(def.to()), NumberOrZero(def.amount()), Values(def.values())};
  }

  LetStep Let(const Defs<v1::NamedFormula>& defs) {
    LetStep step;
    std::vector<Variable>& variables = program_.variables;
    for (const v1::NamedFormula& def : defs) {
      if (!IsIdentifier(def.name()) || IsKeyword(def.name())) {
        builder_.Error(def, absl::StrCat(Quoted(def.name()),
                                         " cannot name a variable; use letters, digits and _"));
      }
      // A name keeps its type, so that it has one whichever branch bound it.
      const auto slot = static_cast<uint32_t>(
          std::ranges::find(variables, def.name(), &Variable::name) - variables.begin());
      const bool is_new = slot == variables.size();
      std::optional<Formula> formula =
          builder_.Compile(def.formula(), scope_, is_new ? std::nullopt : variables[slot].type);
      if (is_new)
        variables.push_back({def.name(), formula ? std::optional(formula->type()) : std::nullopt});
      if (formula) step.bindings.push_back({slot, *std::move(formula)});
    }
    return step;
  }

  static bool IsKeyword(std::string_view name) {
    return name == "true" || name == "false" || name == "and" || name == "or" || name == "not";
  }

  std::vector<ValueFormula> Values(const Defs<v1::NamedFormula>& defs) {
    std::vector<ValueFormula> values;
    for (const v1::NamedFormula& def : defs)
      values.push_back({def.name(), NumberOrZero(def.formula())});
    std::ranges::sort(values, {}, &ValueFormula::name);
    return values;
  }

  Formula NumberOrZero(const std::string& text) {
    return builder_.Number(text, scope_).value_or(Formula::Constant(0));
  }
  Recipients Entities(const std::string& text) {
    return builder_.Compile(text, scope_, Type::kEntities);
  }
  TagId Tag(const std::string& name) {
    return builder_.Find(catalog_.tags, name).value_or(TagId{});
  }

  Scope scope_;
  Program& program_;
  PackBuilder& builder_;
  const Catalog& catalog_;
};

}  // namespace

Program CompileSteps(const Defs<Def>& defs, const Scope& scope, PackBuilder& builder) {
  Program program;
  StepCompiler(scope, program, builder).List(defs, kNoStep);
  return program;
}

}  // namespace arbiter::engine
