// Compiles lists and maps.

#include <optional>
#include <string_view>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "engine/formula/compiler.h"

namespace arbiter::engine {
namespace {

using builtins::Role;

constexpr const char* kWhatMapsHold =
    "a map's keys are numbers, texts, entities or content, and its values are not lists or maps";

Type TypeIn(Role role, Type collection) {
  if (role == Role::kSame) return collection;
  if (role == Role::kValue) return collection.values();
  if (role == Role::kValues) return Type::ListOf(collection.values());
  if (role == Role::kKey) return collection.key;
  if (role == Role::kKeys) return Type::ListOf(collection.key);
  return role == Role::kFlag || role == Role::kTestOfEach ? Type::kBoolean : Type::kNumber;
}

// The form of a function that fits its first argument and their number, or else its first form.
const builtins::CollectionFunction* FindForm(std::string_view name, Type first, size_t arguments) {
  const builtins::CollectionFunction* function = nullptr;
  for (const builtins::CollectionFunction& each : builtins::kCollectionFunctions) {
    const bool fits = each.of == first.kind && each.arity() <= arguments;
    if (each.name == name && (function == nullptr || fits)) function = &each;
  }
  return function;
}

}  // namespace

bool Compiler::IsEmpty(Operand operand) const {
  return operand && formula_.nodes[*operand].op == Op::kEmpty;
}

// A list of entities has each once, and leaves out those that are not there. Others keep all.
Compiler::Operand Compiler::List(Arguments arguments, std::optional<Type> likely) {
  if (likely && likely->kind != Type::kList) likely.reset();
  if (arguments.empty()) return Read({.op = Op::kEmpty, .type = likely.value_or(Type::kEntities)});
  std::optional<Type> type;
  Operand list;
  for (const Syntax& argument : arguments) {
    Operand item = ConditionalAny(argument, type ? type : likely);
    if (!item) return std::nullopt;
    if (TypeOf(item).kind == Type::kMap)
      return Error(Leftmost(argument), "a list cannot hold a map");
    if (!type) {
      type = TypeOf(item).is_collection() ? TypeOf(item) : Type::ListOf(TypeOf(item));
      list = Read({.op = Op::kEmpty, .type = *type});
    }
    if (TypeOf(item) == Type::kEntity) {
      NoteRead(item, kPlacementAspect);
      item = Emit({.op = Op::kListed, .type = Type::kEntities}, {item});
    }
    list = Emit({.op = type == Type::kEntities ? Op::kJoin : Op::kAppend, .type = *type},
                {list, Converted(argument, item, *type)});
  }
  return list;
}

Compiler::Operand Compiler::Map(const Syntax& callee, Arguments arguments,
                                std::optional<Type> likely) {
  if (arguments.size() % 2 != 0)
    return Error(callee, "map takes a key and then its value, for each entry");
  if (likely && likely->kind != Type::kMap) likely.reset();
  if (arguments.empty())
    return Read(
        {.op = Op::kEmpty, .type = likely.value_or(Type::MapOf(Type::kText, Type::kNumber))});
  Operand map;
  for (size_t i = 0; i < arguments.size(); i += 2) {
    const Operand key = likely ? Typed(arguments[i], likely->key) : Any(arguments[i]);
    const Operand value =
        likely ? Typed(arguments[i + 1], likely->values()) : Any(arguments[i + 1]);
    if (!key || !value) return std::nullopt;
    if (!TypeOf(key).is_key() || TypeOf(value).is_collection()) return Error(callee, kWhatMapsHold);
    likely = Type::MapOf(TypeOf(key).kind, TypeOf(value));
    if (i == 0) map = Read({.op = Op::kEmpty, .type = *likely});
    map = Emit({.op = Op::kPut, .type = *likely}, {map, key, value});
  }
  return map;
}

Compiler::Operand Compiler::OfCollection(const Syntax& callee, Arguments arguments,
                                         std::optional<Type> likely) {
  Operand first = arguments.empty()
                      ? std::nullopt
                      : Any(arguments[0], likely && likely->is_collection() &&
                                                  arguments[0].kind == Syntax::Kind::kCall
                                              ? likely
                                              : std::nullopt);
  if (first && (TypeOf(first) == Type::kEntity || TypeOf(first) == Type::kActiveEffect))
    first = Converted(arguments[0], first, Type::ListOf(TypeOf(first).kind));
  const builtins::CollectionFunction* function =
      FindForm(callee.text, first ? TypeOf(first) : Type(), arguments.size());
  if (!Arity(callee, arguments, function->arity()) || !first) return std::nullopt;
  const Type type = TypeOf(first);
  if (type.kind != function->of)
    return Error(Leftmost(arguments[0]),
                 absl::StrCat("expected a ", NounOf(function->of), ", but this is ", Describe(type),
                              type.kind == Type::kMap ? "; use its keys or values" : ""));
  if ((function->op == Op::kShuffle || function->op == Op::kPick) && !MayRoll(callee))
    return std::nullopt;
  // A collection changes when one of its entities leaves the world.
  if (type.Has(Type::kEntity)) formula_.reads.others |= kPlacementAspect;

  absl::InlinedVector<Operand, 3> operands = {first};
  for (size_t i = 1; i < arguments.size(); ++i)
    operands.push_back(InRole(arguments[i], function->more[i - 1], type));
  if (!operands.back()) return std::nullopt;
  const Type last = TypeOf(operands.back());
  Type result = TypeIn(function->result, type);
  if (function->result == Role::kListOfThose) {
    if (last.kind == Type::kMap) return Error(callee, "a list cannot hold a map");
    result = last.is_collection() ? last : Type::ListOf(last);
  } else if (function->result == Role::kMapToThose) {
    if (!Type(type.element).is_key() || last.is_collection()) return Error(callee, kWhatMapsHold);
    result = Type::MapOf(type.element, last);
  }
  return Emit({.op = function->op, .type = result}, operands);
}

Compiler::Operand Compiler::InRole(const Syntax& argument, Role role, Type collection) {
  if (role < Role::kTestOfEach) {
    const Operand operand = Typed(argument, TypeIn(role, collection));
    if (operand && TypeOf(operand) == Type::kEntity) NoteRead(operand, kPlacementAspect);
    return operand;
  }
  const std::optional<Type> outer = std::exchange(scope_.it, collection.values());
  const Operand operand = Conditional(
      argument, role == Role::kAnyOfEach ? std::nullopt : std::optional(TypeIn(role, collection)));
  scope_.it = outer;
  return operand;
}

}  // namespace arbiter::engine
