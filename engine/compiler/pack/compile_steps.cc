// Lays steps out as program.h shows, and compiles those that choose or wait.

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "engine/compiler/pack/compile_definitions.h"

namespace arbiter::engine {
namespace {

using google::protobuf::FieldDescriptor;
using schema::StepDef;

constexpr const char* kOnlyBefore =
    "only an attribute's before_change and a before reaction can adjust or redirect, and only "
    "those and other reactions that come first can veto";

// The key that says what kind of step this is. Null if there is none, which has been reported.
const FieldDescriptor* KindOf(const StepDef& def) {
  std::vector<const FieldDescriptor*> fields;
  StepDef::GetReflection()->ListFields(def, &fields);
  for (const FieldDescriptor* field : fields) {
    if (!absl::c_linear_search(std::array{StepDef::kThenFieldNumber, StepDef::kElseFieldNumber,
                                          StepDef::kDoFieldNumber},
                               field->number()))
      return field;
  }
  return nullptr;
}

class StepCompiler {
 public:
  StepCompiler(const Scope& scope, Purpose purpose, Program& program, PackBuilder& builder)
      : scope_(scope), purpose_(purpose), program_(program), builder_(builder) {}

  void Whole(const Defs<StepDef>& defs) {
    List(defs);
    Jump(kNoStep);
  }

 private:
  StepIndex here() const { return static_cast<StepIndex>(program_.steps.size()); }

  StepIndex Emit(decltype(Step::action) action) {
    program_.steps.push_back({std::move(action), here() + 1, kNoStep, uncancellable_});
    return here() - 1;
  }

  StepIndex Jump(StepIndex to) {
    Emit(ControlFlow(JumpStep{}));
    program_.steps.back().next = to;
    return here() - 1;
  }

  void List(const Defs<StepDef>& defs) {
    for (const StepDef& def : defs) One(def);
  }

  // If the steps can leave early, every step after them is conditional too.
  void Conditionally(const Defs<StepDef>& defs) {
    const bool was_conditional = std::exchange(scope_.conditional, true);
    List(defs);
    scope_.conditional = was_conditional || can_leave_;
  }

  void One(const StepDef& def) {
    const FieldDescriptor* kind = KindOf(def);
    const bool branches = def.has_if_() || !def.atomic().empty() || def.has_play() ||
                          (kind != nullptr && kind->name().starts_with("wait_"));
    const bool loops = def.has_repeat() || def.has_for_each();
    if (kind != nullptr) CheckKeys(def, *kind, branches, loops);
    const StepIndex first = here();

    if (def.has_if_() || (kind == nullptr && !(def.then().empty() && def.else_().empty()))) {
      Branches(ControlFlow(IfStep{builder_.Maybe(def.if_(), scope_, Type::kBoolean)}), def);
    } else if (!def.atomic().empty()) {
      Atomic(def);
    } else if (loops) {
      Loop(def);
    } else if (kind != nullptr && !Exit(def) && !AsTask(def, *kind)) {
      if (def.has_redirect() && purpose_ != Purpose::kBeforeChange)
        builder_.Error(def, kOnlyBefore);
      Emit(CompileAction(def, scope_, program_, builder_));
    }
    if (kind != nullptr && first < here() && program_.steps[first].label.empty()) {
      program_.steps[first].label = kind->name();
      program_.steps[first].place = builder_.PlaceOf(def);
    }
  }

  void CheckKeys(const StepDef& def, const FieldDescriptor& kind, bool branches, bool loops) {
    const bool has_branch = !def.then().empty() || !def.else_().empty();
    if (has_branch && !branches)
      builder_.Error(def,
                     "then and else belong to an if, an atomic, a play, or a wait for something "
                     "other than time");
    if (!def.do_().empty() && !loops) builder_.Error(def, "do belongs to a repeat or a for_each");
    if (builder_.places().IsMisspelt(&def)) return;
    if (def.has_if_() && !has_branch)
      builder_.Error(def, "an if needs steps under then or else, in the same item");
    if (loops && def.do_().empty())
      builder_.Error(def,
                     absl::StrCat("a ", kind.name(), " needs steps under do, in the same item"));
  }

  void Atomic(const StepDef& def) {
    const StepIndex at = Emit(ControlFlow(AtomicStep{}));
    ++atomic_depth_;
    Conditionally(def.atomic());
    --atomic_depth_;
    program_.steps[at].action = ControlFlow(AtomicStep{here(), !def.else_().empty()});
    BranchesOf(at, def);
  }

  void Branches(decltype(Step::action) head, const StepDef& def) {
    BranchesOf(Emit(std::move(head)), def);
  }

  void BranchesOf(StepIndex at, const StepDef& def) {
    Conditionally(def.then());
    const StepIndex skip = def.else_().empty() ? at : Jump(kNoStep);
    program_.steps[at].otherwise = here();
    Conditionally(def.else_());
    program_.steps[at].next = program_.steps[skip].next = here();
  }

  // A list of any type. One entity will do for a list.
  MaybeFormula ListIn(const std::string& text) {
    // The formula is compiled twice, and only the second time may add to the effect's snapshots.
    Scope trial = scope_;
    Captures discarded;
    if (trial.captures != nullptr) trial.captures = &discarded;
    const CompiledFormula tried = CompileFormula(text, trial);
    const Type type = tried.formula.type();
    if (tried.errors.empty() && type.kind == Type::kMap) {
      builder_.Error(text, "this is a map; go through its keys or its values");
      return nullptr;
    }
    return builder_.Maybe(text, scope_, type.kind == Type::kList ? type : Type::kEntities);
  }

  void Loop(const StepDef& def) {
    if (def.for_each().in() == "hits") {
      builder_.diagnostics().Warn(builder_.places().Of(def.for_each().in()),
                                  "in each round, steps see their entity's first hit; to use each "
                                  "hit once, write to: hits");
    }
    const MaybeFormula over = def.has_repeat() ? builder_.Maybe(def.repeat().times(), scope_)
                                               : ListIn(def.for_each().in());
    const Type type = over != nullptr ? over->type() : Type::kEntities;
    if (over != nullptr && over->constant > kMaxRounds)
      builder_.Error(def.repeat().times(), "a loop has at most 1,000,000 rounds");
    const auto slot = static_cast<Slot>(program_.variables.size());
    // A stored run has these by name, so they are named for the loop's place among the loops.
    const auto loop = absl::c_count_if(program_.variables, [](const Variable& variable) {
      return variable.name.starts_with("#round");
    });
    program_.variables.push_back(
        {absl::StrCat("#over", loop), def.has_repeat() ? Type::kNumber : type});
    program_.variables.push_back({absl::StrCat("#round", loop), Type::kNumber});
    const std::optional<Slot> as =
        def.has_repeat() ? Bind(def.repeat().as(), Type::kNumber, program_, builder_)
                         : Bind(def.for_each().as(),
                                over == nullptr ? std::nullopt : std::optional(type.values()),
                                program_, builder_);
    const StepIndex start = Emit(ControlFlow(LoopStep{over, slot}));
    Scope each_round = scope_;
    each_round.conditional = true;
    const StepIndex round = Emit(ControlFlow(
        RoundStep{slot, as, builder_.Maybe(def.repeat().while_(), each_round, Type::kBoolean)}));

    std::vector<StepIndex> exits = {start, round};
    std::vector<StepIndex>* outer = std::exchange(breaks_, &exits);
    Conditionally(def.do_());
    breaks_ = outer;
    Jump(round);
    for (const StepIndex exit : exits) program_.steps[exit].next = here();
  }

  // Returns whether `def` is one of the steps that leave a loop or the list, or that adjust a
  // write.
  bool Exit(const StepDef& def) {
    if (def.has_adjust() || def.has_veto()) {
      if (purpose_ != Purpose::kBeforeChange && (purpose_ < Purpose::kVeto || def.has_adjust()))
        builder_.Error(def, kOnlyBefore);
      Emit(Action(LetStep{{{0, builder_.Maybe(def.adjust(), scope_)}}, true}));
      if (def.has_veto()) Jump(kNoStep);
    } else if (def.has_redirect() && purpose_ == Purpose::kVetoOrRedirect) {
      const StepDef::Redirect& redirect = def.redirect();
      if (!redirect.has_to() || redirect.has_amount() || redirect.has_attribute() ||
          !redirect.tags().empty())
        builder_.Error(def, "to redirect an ability, give only to");
      builder_.pack().redirects_abilities = true;
      Emit(Action(LetStep{{{1, builder_.Maybe(redirect.to(), scope_, Type::kEntity)}}, true}));
    } else if (def.has_refuse() || def.has_fail()) {
      const std::string& code = def.has_refuse() ? def.refuse() : def.fail();
      builder_.CheckCode(code);
      if (purpose_ != Purpose::kBody && atomic_depth_ == 0)
        builder_.Error(def, "only an ability's steps, or those of an atomic, can refuse or fail");
      Emit(ControlFlow(FailStep{code, def.has_refuse()}));
    } else if (def.has_break_()) {
      if (breaks_ == nullptr)
        builder_.Error(def, "break belongs in a loop, and cannot leave a branch");
      if (breaks_ != nullptr) breaks_->push_back(Jump(kNoStep));
    } else if (def.has_end() && purpose_ != Purpose::kBody) {
      can_leave_ = true;
      Jump(kNoStep);
    } else {
      return false;
    }
    return true;
  }

  // Returns whether `def` is one of the steps that need a running ability.
  bool AsTask(const StepDef& def, const FieldDescriptor& kind) {
    if (def.has_commit()) {
      Emit(Task(CommitStep{FromSchema<CommitPart>(def.commit().part())}));
    } else if (def.has_end() || def.has_abort()) {
      Emit(Task(EndStep{def.has_abort()}));
    } else if (def.has_set_group()) {
      Emit(Task(SetGroupStep{FromSchema<Group>(def.set_group())}));
    } else if (def.has_add_cue()) {
      Emit(Task(AddCueStep{CompileCue(def.add_cue(), scope_, builder_)}));
    } else if (def.has_remove_cue()) {
      Emit(Task(RemoveCueStep{builder_.Tag(def.remove_cue())}));
    } else if (!def.uncancellable().empty()) {
      const bool outer = std::exchange(uncancellable_, true);
      List(def.uncancellable());
      uncancellable_ = outer;
    } else if (!def.parallel().empty() || !def.race().empty()) {
      Fork(def.race().empty() ? def.parallel() : def.race(), !def.race().empty());
    } else if (def.has_play()) {
      Branches(Task(Play(def)), def);
    } else if (kind.name().starts_with("wait")) {
      Branches(Task(Wait(def)), def);
    } else {
      return false;
    }
    if (purpose_ != Purpose::kBody) {
      builder_.Error(def,
                     absl::StrCat("only an ability's steps can ",
                                  def.has_wait() || def.has_commit() ? "" : "use ", kind.name()));
    } else if (atomic_depth_ > 0) {
      builder_.Error(def, absl::StrCat("an atomic happens at once, so ", kind.name(),
                                       " must come before or after it"));
    }
    return true;
  }

  void Fork(const Defs<StepDef::Branch>& branches, bool race) {
    const StepIndex at = Emit(Task(ForkStep{}));
    std::vector<StepIndex>* outer = std::exchange(breaks_, nullptr);
    ForkStep fork;
    for (const StepDef::Branch& branch : branches) {
      fork.branches.push_back(here());
      List(branch.steps());
      Emit(Task(JoinStep{at, race}));
    }
    breaks_ = outer;
    program_.steps[at].action = Task(std::move(fork));
    program_.steps[at].next = here();
  }

  PlayStep Play(const StepDef& def) {
    PlayStep step{
        builder_.Find(builder_.pack().montage_names, def.play().montage()).value_or(MontageId{}),
        builder_.Maybe(def.play().rate(), scope_), !def.else_().empty()};
    if (step.rate != nullptr && step.rate->constant.value_or(1) <= 0)
      builder_.Error(def.play().rate(), "a rate must be more than 0");
    return step;
  }

  WaitStep Wait(const StepDef& def) {
    if (def.has_wait_until()) {
      const std::string& text = def.wait_until().condition();
      const MaybeFormula condition = builder_.Maybe(text, scope_, Type::kBoolean);
      builder_.CheckFollowable(text, condition.get());
      return Timed(def.wait_until(), WaitStep::Until{condition});
    }
    if (def.has_wait_event()) {
      const StepDef::WaitEvent& wait = def.wait_event();
      return Timed(wait, WaitStep::ForEvent{builder_.Tag(wait.event()), wait.exact(),
                                            builder_.Maybe(wait.if_(), scope_, Type::kBoolean)});
    }
    if (def.has_wait_effect()) {
      const StepDef::WaitEffect& wait = def.wait_effect();
      return Timed(wait, WaitStep::ForEffect{CompileQuery(wait.where(), scope_, builder_),
                                             FromSchema<EffectMoment>(wait.when())});
    }
    if (def.has_wait_ability()) {
      const StepDef::WaitAbility& wait = def.wait_ability();
      builder_.RequireOneOf(wait, {"ability", "tags"});
      return Timed(
          wait, WaitStep::ForAbility{{builder_.Find(builder_.catalog().abilities, wait.ability()),
                                      builder_.Tags(wait.tags())},
                                     FromSchema<AbilityMoment>(wait.when())});
    }
    if (def.has_wait_input())
      return Timed(def.wait_input(),
                   WaitStep::ForInput{FromSchema<InputAction>(def.wait_input().for_())});
    if (def.has_wait_targets()) return Timed(def.wait_targets(), WaitStep::ForTargets{});
    return OnItsClock({.timeout = builder_.Seconds(def.wait(), scope_, "wait", Time(0))});
  }

  template <typename WaitDef>
  WaitStep Timed(const WaitDef& def, decltype(WaitStep::what) what) {
    WaitStep step{std::move(what)};
    if (def.timeout() != "infinite")
      step.timeout = builder_.Seconds(def.timeout(), scope_, "timeout", Time(0));
    if constexpr (requires { def.on(); }) step.on = builder_.Maybe(def.on(), scope_, Type::kEntity);
    return OnItsClock(std::move(step));
  }

  static WaitStep OnItsClock(WaitStep step) {
    step.on_wall_clock = step.timeout != nullptr && step.timeout->counts_to_date();
    return step;
  }

  Scope scope_;
  const Purpose purpose_;
  Program& program_;
  PackBuilder& builder_;
  std::vector<StepIndex>* breaks_ = nullptr;  // Of the innermost loop.
  int atomic_depth_ = 0;
  bool uncancellable_ = false;
  bool can_leave_ = false;
};

}  // namespace

StepIndex AppendSteps(const Defs<StepDef>& defs, Scope scope, Purpose purpose, Program& program,
                      PackBuilder& builder) {
  if (defs.empty() && purpose != Purpose::kBody) return kNoStep;
  const auto start = static_cast<StepIndex>(program.steps.size());
  scope.variables = &program.variables;
  StepCompiler(scope, purpose, program, builder).Whole(defs);
  return start;
}

Program CompileHook(const Defs<StepDef>& defs, const Scope& scope, PackBuilder& builder) {
  Program program;
  AppendSteps(defs, scope, Purpose::kHook, program, builder);
  return program;
}

}  // namespace arbiter::engine
