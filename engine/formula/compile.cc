#include "engine/formula/compile.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/formula/builtins.h"
#include "engine/formula/evaluate.h"
#include "engine/text/names.h"
#include "engine/text/spelling.h"

namespace arbiter::engine {
namespace {

using Kind = Syntax::Kind;
using Op = Formula::Op;

// The index of a compiled node. Empty after an error, which is then not reported again.
using Operand = std::optional<uint16_t>;

// "a.b.c", if the syntax is only names and dots.
std::optional<std::string> DottedName(const Syntax& syntax) {
  if (syntax.kind == Kind::kName) return std::string(syntax.text);
  if (syntax.kind != Kind::kMember) return std::nullopt;
  std::optional<std::string> name = DottedName(syntax.operands[0]);
  if (name) absl::StrAppend(&*name, ".", syntax.text);
  return name;
}

size_t Start(const Syntax& syntax) {
  return syntax.operands.empty() ? syntax.offset
                                 : std::min(syntax.offset, Start(syntax.operands[0]));
}

class Compiler {
 public:
  Compiler(const Scope& scope, std::vector<FormulaError>& errors) : scope_(scope), errors_(errors) {
    formula_.nodes.clear();
  }

  Formula Compile(const Syntax& syntax, std::optional<Type> wanted) && {
    if (!(wanted ? Typed(syntax, *wanted) : Any(syntax))) return {};
    if (!varies_ && formula_.type() == Type::kNumber) {
      formula_.constant = EvaluateConstant(formula_, *scope_.catalog);
    }
    return std::move(formula_);
  }

 private:
  Operand Any(const Syntax& syntax) {
    switch (syntax.kind) {
      case Kind::kTime:
        if (!scope_.is_time) return Error(syntax, "only a time takes a unit; write a plain number");
        [[fallthrough]];
      case Kind::kNumber:
        return Emit({.number = syntax.number});
      case Kind::kString:
        return Error(syntax, "quoted text can only name a tag, curve, effect or ability");
      case Kind::kName:
        return Name(syntax);
      case Kind::kMember:
        return Member(syntax);
      case Kind::kCall:
        return Call(syntax);
      case Kind::kOperator:
        return Operator(syntax);
    }
    return std::nullopt;
  }

  Operand Typed(const Syntax& syntax, Type wanted) {
    const Operand operand = Any(syntax);
    if (!operand || TypeOf(operand) == wanted) return operand;
    if (wanted == Type::kEntities && TypeOf(operand) == Type::kEntity) return operand;
    errors_.push_back({Start(syntax), absl::StrCat("expected ", Describe(wanted), ", but this is ",
                                                   Describe(TypeOf(operand)))});
    return std::nullopt;
  }

  // Compiles an operand that is not always run.
  Operand Conditional(const Syntax& syntax, std::optional<Type> wanted) {
    const bool before = std::exchange(scope_.conditional, true);
    const Operand operand = wanted ? Typed(syntax, *wanted) : Any(syntax);
    scope_.conditional = before;
    return operand;
  }

  // A pack's own names come first, so that a built-in name added later cannot change a pack.
  Operand Name(const Syntax& syntax) {
    if (syntax.text == "true" || syntax.text == "false") {
      return Emit(
          {.op = Op::kBoolean, .type = Type::kBoolean, .id = syntax.text == "true" ? 1U : 0U});
    }
    if (const std::optional<uint32_t> slot = FindVariable(syntax.text)) {
      const std::optional<Type> type = (*scope_.variables)[*slot].type;
      if (!type) return std::nullopt;
      return Read({.op = Op::kVariable, .type = *type, .id = *slot, .name = Intern(syntax.text)});
    }
    if (scope_.setting == Setting::kQuery) return NamedEntity(syntax.text);
    if (const builtins::Input* input = FindInput(syntax.text)) return Input(*input, syntax.text);
    return UnknownInput(syntax, syntax.text);
  }

  Operand Member(const Syntax& syntax) {
    const Syntax* owner = syntax.operands.data();
    if (const std::optional<std::string> name = DottedName(syntax)) {
      const std::string_view root = std::string_view(*name).substr(0, name->find('.'));
      if (!FindVariable(root)) {
        if (const builtins::Input* input = FindInput(*name)) return Input(*input, *name);
        if (owner->kind == Kind::kName && scope_.setting != Setting::kQuery && !FindInput(root)) {
          return UnknownInput(*owner, root == "event" || root == "values" ? *name : root);
        }
      }
    }
    const bool base = owner->kind == Kind::kMember && owner->text == "base";
    if (base) owner = owner->operands.data();
    const Operand entity = Typed(*owner, Type::kEntity);
    if (!entity) return std::nullopt;
    const std::optional<AttributeId> attribute = scope_.catalog->attributes.Find(syntax.text);
    if (!attribute) return Error(syntax, scope_.catalog->attributes.Unknown(syntax.text));
    NoteRead(*entity, AspectOf(*attribute));
    return Emit({.op = base ? Op::kBase : Op::kCurrent, .id = static_cast<uint32_t>(*attribute)},
                {entity});
  }

  Operand Operator(const Syntax& syntax) {
    const absl::Span<const Syntax> operands = syntax.operands;
    if (syntax.text == "==" || syntax.text == "!=") {
      const Operand left = Any(operands[0]);
      const Operand right = left ? Typed(operands[1], TypeOf(left)) : Any(operands[1]);
      if (left && TypeOf(left) == Type::kEntities) return Error(syntax, "lists cannot be compared");
      return Emit({.op = syntax.text == "==" ? Op::kEqual : Op::kNotEqual, .type = Type::kBoolean},
                  {left, right});
    }
    for (const builtins::Signature& signature : builtins::kOperators) {
      if (signature.name == syntax.text && signature.arity == operands.size())
        return Apply(signature, operands);
    }
    return Typed(operands[0], Type::kNumber);  // A leading plus.
  }

  Operand Call(const Syntax& call) {
    const Syntax& callee = call.operands[0];
    const absl::Span<const Syntax> arguments = absl::MakeSpan(call.operands).subspan(1);
    if (callee.kind == Kind::kMember) return Method(callee, arguments);
    if (callee.kind != Kind::kName) return Error(call, "expected an operator before \"(\"");
    const std::string_view name = callee.text;
    if (name == "min" || name == "max") return Extreme(callee, arguments);
    if (name == "clamp") return Clamp(callee, arguments);
    if (name == "if") return If(callee, arguments);
    if (name == "curve") return CurveAt(callee, arguments);
    if (name == "snapshot") return Snapshot(callee, arguments);
    if (name == "entity" && scope_.setting == Setting::kQuery) {
      const std::optional<std::string> id =
          Arity(callee, arguments, 1) ? NameIn(arguments[0]) : std::nullopt;
      return id ? NamedEntity(*id) : std::nullopt;
    }
    std::vector<std::string> known = {"min", "max", "clamp", "if", "curve", "snapshot"};
    for (const builtins::Signature& function : builtins::kFunctions) {
      if (function.name != name)
        known.emplace_back(function.name);
      else
        return Arity(callee, arguments, function.arity) ? Apply(function, arguments) : std::nullopt;
    }
    return Error(callee, UnknownName("function", name, known));
  }

  Operand Apply(const builtins::Signature& signature, absl::Span<const Syntax> arguments) {
    const Formula::Node node{.op = signature.op, .type = signature.result};
    const Operand first = Typed(arguments[0], signature.operands[0]);
    if (signature.arity == 1) return Emit(node, {first});
    const Operand second = signature.op == Op::kAnd || signature.op == Op::kOr
                               ? Conditional(arguments[1], signature.operands[1])
                               : Typed(arguments[1], signature.operands[1]);
    for (const Operand operand : {first, second}) {
      if (operand && TypeOf(operand) == Type::kEntity) NoteRead(*operand, kPositionAspect);
    }
    return Emit(node, {first, second});
  }

  Operand Method(const Syntax& callee, absl::Span<const Syntax> arguments) {
    const auto* method =
        std::ranges::find(builtins::kMethods, callee.text, &builtins::Method::name);
    if (method == builtins::kMethods.end()) {
      std::vector<std::string> known;
      known.reserve(builtins::kMethods.size());
      for (const builtins::Method& other : builtins::kMethods) known.emplace_back(other.name);
      return Error(callee, UnknownName("function", callee.text, known));
    }
    const Operand entity = Typed(callee.operands[0], Type::kEntity);
    if (!Arity(callee, arguments, 1)) return std::nullopt;
    std::optional<uint32_t> id;
    Aspects aspect = 0;
    switch (method->argument) {
      case builtins::Method::Content::kTag:
        id = Content(scope_.catalog->tags, arguments[0]);
        aspect = kTagsAspect;
        break;
      case builtins::Method::Content::kEffect:
        id = Content(scope_.catalog->effects, arguments[0]);
        aspect = kEffectsAspect;
        break;
      case builtins::Method::Content::kAbility:
        id = Content(scope_.catalog->abilities, arguments[0]);
        aspect = kAbilitiesAspect;
        break;
    }
    if (!entity || !id) return std::nullopt;
    NoteRead(*entity, aspect);
    return Emit({.op = method->op, .type = method->result, .id = *id}, {entity});
  }

  Operand Extreme(const Syntax& callee, absl::Span<const Syntax> arguments) {
    if (arguments.size() < 2 || arguments.size() > kMaxFormulaDepth) {
      return Error(callee,
                   absl::StrCat(callee.text, " takes 2 to ", kMaxFormulaDepth, " arguments"));
    }
    Operand result = Typed(arguments[0], Type::kNumber);
    for (const Syntax& argument : arguments.subspan(1)) {
      result = Emit({.op = callee.text == "min" ? Op::kMin : Op::kMax},
                    {result, Typed(argument, Type::kNumber)});
    }
    return result;
  }

  Operand Clamp(const Syntax& callee, absl::Span<const Syntax> arguments) {
    if (!Arity(callee, arguments, 3)) return std::nullopt;
    const Operand value = Typed(arguments[0], Type::kNumber);
    const Operand low = Typed(arguments[1], Type::kNumber);
    const Operand capped = Emit({.op = Op::kMin}, {value, Typed(arguments[2], Type::kNumber)});
    return Emit({.op = Op::kMax}, {capped, low});
  }

  Operand If(const Syntax& callee, absl::Span<const Syntax> arguments) {
    if (!Arity(callee, arguments, 3)) return std::nullopt;
    const Operand test = Typed(arguments[0], Type::kBoolean);
    const Operand yes = Conditional(arguments[1], std::nullopt);
    const Operand no = Conditional(arguments[2], yes ? std::optional(TypeOf(yes)) : std::nullopt);
    if (!yes) return std::nullopt;
    return Emit({.op = Op::kIf, .type = TypeOf(yes)}, {test, yes, no});
  }

  Operand CurveAt(const Syntax& callee, absl::Span<const Syntax> arguments) {
    if (!Arity(callee, arguments, 2)) return std::nullopt;
    const std::optional<uint32_t> curve = Content(scope_.catalog->curves, arguments[0]);
    const Operand input = Typed(arguments[1], Type::kNumber);
    if (!curve) return std::nullopt;
    return Emit({.op = Op::kCurve, .id = *curve}, {input});
  }

  // The argument becomes a formula of its own, which is run once, before any step has bound a name.
  Operand Snapshot(const Syntax& callee, absl::Span<const Syntax> arguments) {
    if (scope_.captures == nullptr) return Error(callee, "only an effect can use snapshot");
    if (!Arity(callee, arguments, 1)) return std::nullopt;
    Scope at_application = scope_;
    at_application.variables = nullptr;
    const size_t errors_before = errors_.size();
    Formula formula = Compiler(at_application, errors_).Compile(arguments[0], std::nullopt);
    if (errors_.size() != errors_before) return std::nullopt;
    const Type type = formula.type();
    std::vector<Captures::Snapshot>& snapshots = scope_.captures->snapshots;
    snapshots.push_back({std::move(formula), !scope_.conditional});
    return Read({.op = Op::kSnapshot,
                 .type = type,
                 .id = static_cast<uint32_t>(snapshots.size() - 1),
                 .name = Intern("snapshot")});
  }

  const builtins::Input* FindInput(std::string_view name) const {
    for (const builtins::Input& input : builtins::kInputs) {
      const bool matches =
          input.name.ends_with('.') ? name.starts_with(input.name) : name == input.name;
      if (matches && input.setting == scope_.setting) return &input;
    }
    return nullptr;
  }

  Operand Input(const builtins::Input& input, std::string_view name) {
    if (input.op != Op::kCallerValue) return Read({.op = input.op, .type = input.type});
    name.remove_prefix(input.name.size());
    if (scope_.captures != nullptr && !scope_.conditional)
      scope_.captures->required_values.emplace(name);
    return Read({.op = Op::kCallerValue, .name = Intern(name)});
  }

  Operand UnknownInput(const Syntax& syntax, std::string_view name) {
    std::vector<std::string> known;
    for (const builtins::Input& input : builtins::kInputs) {
      if (input.setting != scope_.setting) continue;
      known.push_back(absl::StrCat(input.name, input.name.ends_with('.') ? "Name" : ""));
    }
    if (!known.empty() && scope_.catalog->attributes.Find(name)) {
      return Error(syntax,
                   absl::StrCat("say whose attribute this is, as in ", known[0], ".", name));
    }
    if (scope_.variables != nullptr) {
      for (const Variable& variable : *scope_.variables) known.push_back(variable.name);
    }
    return Error(syntax, UnknownName("name", name, known));
  }

  std::optional<uint32_t> FindVariable(std::string_view name) const {
    if (scope_.variables == nullptr) return std::nullopt;
    const auto variable = std::ranges::find(*scope_.variables, name, &Variable::name);
    if (variable == scope_.variables->end()) return std::nullopt;
    return variable - scope_.variables->begin();
  }

  Operand NamedEntity(std::string_view id) {
    return Read({.op = Op::kNamed, .type = Type::kEntity, .name = Intern(id)});
  }

  std::optional<std::string> NameIn(const Syntax& argument) {
    if (argument.kind == Kind::kString) return std::string(argument.text);
    std::optional<std::string> name = DottedName(argument);
    if (!name) Error(argument, "expected a name; one with spaces or signs needs quotes");
    return name;
  }

  template <typename Table>
  std::optional<uint32_t> Content(const Table& table, const Syntax& argument) {
    const std::optional<std::string> name = NameIn(argument);
    if (!name) return std::nullopt;
    if (const auto id = table.Find(*name)) return static_cast<uint32_t>(*id);
    errors_.push_back({Start(argument), table.Unknown(*name)});
    return std::nullopt;
  }

  bool Arity(const Syntax& callee, absl::Span<const Syntax> arguments, size_t wanted) {
    if (arguments.size() == wanted) return true;
    Error(callee,
          absl::StrCat(callee.text, " takes ", wanted, wanted == 1 ? " argument" : " arguments",
                       ", but has ", arguments.size()));
    return false;
  }

  void NoteRead(uint16_t entity, Aspects aspects) {
    const Formula::Node& node = formula_.nodes[entity];
    if (node.op == Op::kSelf) formula_.reads.self |= aspects;
    if (node.op == Op::kSource || node.op == Op::kSnapshot) formula_.reads.source |= aspects;
    if (node.op == Op::kTarget || node.op == Op::kSnapshot) formula_.reads.target |= aspects;
    if (node.op == Op::kIf) {
      NoteRead(node.operands[1], aspects);
      NoteRead(node.operands[2], aspects);
    }
  }

  uint32_t Intern(std::string_view name) {
    formula_.names.emplace_back(name);
    return static_cast<uint32_t>(formula_.names.size() - 1);
  }

  // Emits a node whose value comes from outside the formula.
  Operand Read(const Formula::Node& node) {
    varies_ = true;
    return Emit(node);
  }

  Operand Emit(Formula::Node node, std::initializer_list<Operand> operands = {}) {
    size_t next = 0;
    for (const Operand operand : operands) {
      if (!operand) return std::nullopt;
      node.operands[next++] = *operand;
    }
    formula_.nodes.push_back(node);
    return formula_.nodes.size() - 1;
  }

  Type TypeOf(Operand operand) const { return formula_.nodes[*operand].type; }

  Operand Error(const Syntax& syntax, std::string message) {
    errors_.push_back({syntax.offset, std::move(message)});
    return std::nullopt;
  }

  Scope scope_;
  std::vector<FormulaError>& errors_;
  Formula formula_;
  bool varies_ = false;
};

}  // namespace

CompiledFormula CompileFormula(std::string_view text, const Scope& scope,
                               std::optional<Type> wanted) {
  CompiledFormula result;
  std::variant<Syntax, FormulaError> parsed = ParseFormula(text);
  if (auto* error = std::get_if<FormulaError>(&parsed)) {
    result.errors.push_back(std::move(*error));
  } else {
    result.formula = Compiler(scope, result.errors).Compile(std::get<Syntax>(parsed), wanted);
  }
  return result;
}

std::string_view Describe(Type type) {
  switch (type) {
    case Type::kNumber:
      return "a number";
    case Type::kBoolean:
      return "true or false";
    case Type::kEntity:
      return "an entity";
    case Type::kEntities:
      break;
  }
  return "a list of entities";
}

}  // namespace arbiter::engine
