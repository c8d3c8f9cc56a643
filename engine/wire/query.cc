#include "engine/wire/query.h"

#include <variant>

#include "absl/functional/overload.h"
#include "engine/formula/compile.h"
#include "engine/state/state_view.h"

namespace arbiter::engine {

v1::Value Query(const WorldState& state, std::string_view formula) {
  v1::Value out;
  const Catalog& catalog = state.pack().catalog;
  const CompiledFormula compiled =
      CompileFormula(formula, {.catalog = &catalog, .setting = Setting::kQuery});
  if (!compiled.errors.empty()) {
    out.set_error(compiled.errors.front().message);
    return out;
  }
  Budget budget({});
  const StateView view(state, budget);
  const OrRefusal<Value> value = Evaluator(catalog, view).Any(compiled.formula, {});
  if (!value.ok()) {
    out.set_error(value.refusal().message);
    return out;
  }
  std::visit(absl::Overload{
                 [](std::monostate) {},
                 [&](double number) { out.set_number(number); },
                 [&](bool boolean) { out.set_boolean(boolean); },
                 [&](EntityId id) { out.set_entity(view.NameOf(id)); },
                 [&](const EntityList& ids) {
                   v1::Value::Entities& entities = *out.mutable_entities();
                   for (const EntityId id : ids) entities.add_ids(view.NameOf(id));
                 },
             },
             *value);
  return out;
}

}  // namespace arbiter::engine
