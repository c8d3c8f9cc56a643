#include "engine/pack/pack_builder.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/formula/compile.h"
#include "engine/text/names.h"

namespace arbiter::engine {

void PackBuilder::DeclareTag(std::string_view name, const Location& where) {
  const absl::StatusOr<TagId> tag = pack_.catalog.tags.Declare(name);
  if (!tag.ok()) diagnostics_.Error(where, std::string(tag.status().message()));
}

void PackBuilder::DeclareCurve(std::string_view name, const Location& where,
                               std::vector<Curve::Key> keys) {
  std::ranges::sort(keys, {}, &Curve::Key::input);
  const auto twin = std::ranges::adjacent_find(keys, {}, &Curve::Key::input);
  if (twin != keys.end()) {
    diagnostics_.Error(
        where, absl::StrCat("curve ", Quoted(name), " has the key ", twin->input, " twice"));
  }
  if (Declare(pack_.catalog.curves, name, where))
    pack_.catalog.curve_values.Add(Curve(std::move(keys)));
}

bool PackBuilder::Claim(std::string_view kind, std::string_view name, const Location& where) {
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
  if (compiled.errors.empty()) return std::move(compiled.formula);
  for (FormulaError& error : compiled.errors) {
    diagnostics_.Error(places_.Of(text).Within(text, error.offset), std::move(error.message));
  }
  return std::nullopt;
}

std::optional<Formula> PackBuilder::Seconds(const std::string& text, Scope scope,
                                            std::string_view what, Time shortest) {
  scope.is_time = true;
  std::optional<Formula> formula = Number(text, scope);
  if (!formula || !formula->constant) return formula;
  const OrRefusal<Time> time = CheckedTime(*formula->constant, what, shortest);
  if (!time.ok()) Error(text, time.refusal().message);
  return formula;
}

}  // namespace arbiter::engine
