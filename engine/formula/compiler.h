// The implementation of compile.h. compile.cc has names, members and operators, and
// compile_calls.cc has functions and methods.

#ifndef ARBITER_ENGINE_FORMULA_COMPILER_H_
#define ARBITER_ENGINE_FORMULA_COMPILER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "engine/formula/builtins.h"
#include "engine/formula/compile.h"

namespace arbiter::engine {

class Compiler {
 public:
  Compiler(const Scope& scope, std::vector<FormulaError>& errors)
      : scope_(scope), errors_(errors) {}

  Formula Compile(const Syntax& syntax, std::optional<Type> wanted);

 private:
  using Op = Formula::Op;
  using Arguments = absl::Span<const Syntax>;
  // The index of a compiled node. Empty after an error, which is then not reported again.
  using Operand = std::optional<uint16_t>;

  // One use of a named formula, whose text is compiled in place.
  struct Expansion {
    const NamedFormula& formula;
    const Syntax& use;
    Arguments arguments;
    const Expansion*
        caller;  // Where `use` and the arguments are written. Null for the outermost text.
  };

  // "a.b.c", if the syntax is only names and dots.
  static std::optional<std::string> DottedName(const Syntax& syntax);
  // The part that is written first.
  static const Syntax& Leftmost(const Syntax& syntax);

  Operand Any(const Syntax& syntax);
  Operand Typed(const Syntax& syntax, std::optional<Type> wanted);
  Operand Converted(const Syntax& syntax, Operand operand, Type wanted);
  // Compiles an operand that is not always evaluated.
  Operand Conditional(const Syntax& syntax, std::optional<Type> wanted);
  Operand Name(const Syntax& syntax);
  Operand Member(const Syntax& syntax);
  Operand MemberOfEntity(const Syntax& syntax, Operand entity);
  Operand Operator(const Syntax& syntax);
  Operand Expand(const Syntax& use, const NamedFormula& formula, Arguments arguments);

  // Whether a variable, an argument or a named formula has this name.
  bool IsBound(std::string_view name) const;
  std::optional<uint32_t> FindVariable(std::string_view name) const;
  std::optional<uint32_t> FindOwnVariable(std::string_view name) const;
  const Syntax* FindArgument(std::string_view name) const;
  const NamedFormula* FindFormula(std::string_view name) const;
  const builtins::Input* FindInput(std::string_view name) const;
  Operand Input(const builtins::Input& input, std::string_view name);
  Operand UnknownInput(const Syntax& syntax, std::string_view name);
  Operand NamedEntity(std::string_view id);

  Operand Call(const Syntax& call);
  Operand Function(const Syntax& callee, Arguments arguments);
  // `first` is the first argument, which has been compiled if there is one.
  Operand Apply(const builtins::Signature& signature, Arguments arguments, Operand first);
  Operand Method(const Syntax& callee, Arguments arguments);
  // Compiles a method such as `write.has`, whose receiver is not an entity. Nothing for any other.
  std::optional<Operand> FrameMethod(const Syntax& callee, Arguments arguments);
  Operand OwnNumber(const Syntax& callee, Arguments arguments);
  Operand HasSeveral(const Syntax& callee, Arguments arguments);
  Operand AtChannel(const Syntax& callee, Arguments arguments);
  Operand Extreme(const Syntax& callee, Arguments arguments);
  Operand Clamp(const Syntax& callee, Arguments arguments);
  Operand If(const Syntax& callee, Arguments arguments);
  Operand Exists(const Syntax& callee, Arguments arguments);
  Operand List(const Syntax& callee, Arguments arguments);
  Operand CurveAt(const Syntax& callee, Arguments arguments);
  Operand Snapshot(const Syntax& callee, Arguments arguments);
  Operand SpecOf(const Syntax& callee, Arguments arguments);
  Operand EntityById(const Syntax& callee, Arguments arguments);
  std::optional<std::string> NameIn(const Syntax& argument);
  template <typename Table>
  std::optional<uint32_t> Content(const Table& table, const Syntax& argument);
  bool Arity(const Syntax& callee, Arguments arguments, size_t wanted);

  void NoteRead(Operand entity, Aspects aspects);
  uint32_t Intern(std::string_view name);
  // Emits a node whose value comes from outside the formula.
  Operand Read(const Formula::Node& node);
  Operand Emit(Formula::Node node, absl::Span<const Operand> operands = {});
  Type TypeOf(Operand operand) const { return formula_.nodes[*operand].type; }
  Operand Error(const Syntax& syntax, std::string message);

  Scope scope_;
  std::vector<FormulaError>& errors_;
  Formula formula_;
  bool varies_ = false;
  const Expansion* expansion_ = nullptr;
  int depth_ = 0;
  size_t operations_ = 0;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_COMPILER_H_
