#include "engine/commands/query.h"

#include <string_view>

#include "absl/status/status_macros.h"
#include "engine/commands/field_reader.h"
#include "engine/commands/parse_command.h"
#include "engine/formula/compile.h"
#include "engine/formula/evaluate.h"
#include "engine/model/derived_state.h"
#include "engine/model/state_view.h"
#include "engine/render/render.h"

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
  if (value.ok()) {
    Render(WithoutAbsent(state, *value), state, out);
  } else {
    out.set_error(value.refusal().message);
  }
  return out;
}

absl::StatusOr<v1::ExplainAttributeResponse> Explain(World& world,
                                                     const v1::ExplainAttributeRequest& request) {
  FieldReader in;
  const Entity* entity = world.state().FindPresent(in.Id("entity", request.entity()));
  const AttributeId attribute =
      in.Content("attribute", world.pack().catalog.attributes, request.attribute());
  if (!in.error().ok()) return in.error();
  if (entity == nullptr)
    return absl::NotFoundError("entity: " + NotInTheWorld(request.entity()).message);
  if (entity->attributes().Find(attribute) == nullptr)
    return absl::NotFoundError("attribute: " +
                               LacksAttribute(entity->name(), request.attribute()).message);

  const Tracing tracing(world, true);
  world.Explain(*entity, attribute);
  v1::ExplainAttributeResponse out;
  Render(tracing.trace(), *out.mutable_trace());
  return out;
}

absl::StatusOr<v1::Outcome> DryRun(World& world, const v1::Command& message) {
  ABSL_ASSIGN_OR_RETURN(const Command command, ParseCommand(message, world.pack()));
  if (message.has_advance() || message.has_set_clock())
    return absl::InvalidArgumentError("dry_run: time cannot be taken back");
  if (message.has_trace()) return absl::InvalidArgumentError("dry_run: cannot go with trace");
  const Tracing tracing(world, true);
  v1::Outcome out;
  Render(world.DryRun(command), world.pack(), out);
  out.set_time_us(world.state().now().count());
  Render(tracing.trace(), *out.mutable_trace());
  return out;
}

absl::StatusOr<v1::CanActivateResponse> CanActivate(World& world, const v1::Activate& activation) {
  ABSL_ASSIGN_OR_RETURN(const ActivateCommand command, ParseActivation(activation, world.pack()));
  const MaybeRefusal refusal = world.CanActivate(command);
  v1::CanActivateResponse out;
  out.set_allowed(!refusal);
  if (refusal) Render(*refusal, world.pack(), *out.mutable_refusal());
  out.set_time_us(world.state().now().count());
  return out;
}

}  // namespace arbiter::engine
