// Looks up a formula's names and checks its types.
//
//   CompiledFormula result = CompileFormula("source.Power * 2", {&catalog, Setting::kEffect});
//   if (result.errors.empty()) Use(result.formula);

#ifndef ARBITER_ENGINE_FORMULA_COMPILE_H_
#define ARBITER_ENGINE_FORMULA_COMPILE_H_

#include <optional>
#include <string_view>
#include <vector>

#include "engine/formula/formula.h"
#include "engine/formula/parse.h"
#include "engine/formula/scope.h"

namespace arbiter::engine {

struct CompiledFormula {
  Formula formula;
  std::vector<FormulaError> errors;
};

// If `wanted` is given, the formula must have that type. One value will do for a list of them, an
// entity for a point, and a bare name for content.
CompiledFormula CompileFormula(std::string_view text, const Scope& scope,
                               std::optional<Type> wanted = std::nullopt);

// Whether text that could be a name or a formula starts as a formula does: with a call, or with a
// name that has a value in the scope.
bool LooksLikeFormula(std::string_view text, const Scope& scope);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_COMPILE_H_
