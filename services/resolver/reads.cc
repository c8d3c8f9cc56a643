#include "services/resolver/reads.h"

#include <string_view>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "engine/text/names.h"
#include "engine/wire/authority.h"
#include "engine/wire/forecast.h"
#include "engine/wire/query.h"
#include "engine/wire/render.h"

namespace arbiter::resolver {
namespace {

absl::StatusOr<const engine::Entity*> Find(const engine::WorldState& state, const std::string& id) {
  if (const engine::Entity* entity = state.FindPresent(id)) return entity;
  return absl::NotFoundError(absl::StrCat("entity: ", engine::Quoted(id), " is not in the world"));
}

}  // namespace

v1::World Describe(const std::string& id, const CachedWorld& world) {
  v1::World out;
  out.set_id(id);
  out.set_pack_id(world.header.pack_id());
  out.set_previous_pack_id(world.header.previous_pack_id());
  out.set_expire_after_us(world.header.expire_after_us());
  out.set_recorded(world.header.recorded());
  out.set_clock(world.header.clock());
  out.set_time_us(world.engine->state().now().count());
  engine::Render(world.engine->state().counters().pace, *out.mutable_pace());
  out.set_traces_left(world.engine->state().counters().traces_left);
  out.set_entity_count(static_cast<uint32_t>(world.engine->state().entity_count()));
  return out;
}

absl::Status ReadEntity(const CachedWorld& world, const v1::GetEntityRequest& request,
                        v1::GetEntityResponse& out) {
  const engine::WorldState& state = world.engine->state();
  ABSL_ASSIGN_OR_RETURN(const engine::Entity* entity, Find(state, request.entity()));
  engine::Render(*entity, state, *out.mutable_entity());
  out.set_time_us(state.now().count());
  return absl::OkStatus();
}

void ListEntities(const CachedWorld& world, const v1::ListEntitiesRequest& request,
                  v1::ListEntitiesResponse& out) {
  // Well under the 4 MiB that gRPC clients take by default.
  constexpr size_t kPageBytes = size_t{1} << 20U;
  const engine::WorldState& state = world.engine->state();
  size_t bytes = 0;
  for (const engine::Entity* entity : state.List(request.page_token(), request.page_size() + 1)) {
    if (std::cmp_equal(out.entities_size(), request.page_size()) || bytes > kPageBytes) {
      out.set_next_page_token(out.entities().rbegin()->id());
      break;
    }
    engine::Render(*entity, state, *out.add_entities());
    bytes += out.entities().rbegin()->ByteSizeLong();
  }
  out.set_time_us(state.now().count());
}

void Evaluate(const CachedWorld& world, const v1::EvaluateRequest& request,
              v1::EvaluateResponse& out) {
  for (const std::string& formula : request.formulas())
    *out.add_values() = engine::Query(world.engine->state(), formula);
}

void TakeSnapshot(const std::string& id, const CachedWorld& world, v1::Snapshot& out) {
  const engine::WorldState& state = world.engine->state();
  *out.mutable_world() = Describe(id, world);
  for (const engine::Entity* entity : state.List("", state.entity_count()))
    engine::Render(*entity, state, *out.add_entities());
}

v1::Secrets SecretsOf(const engine::Pack& pack) {
  v1::Secrets secrets;
  const auto add = [&](const std::string& name, engine::Visibility visibility) {
    if (visibility != engine::Visibility::kEveryone)
      (*secrets.mutable_fields())[name] = engine::ToApi<v1::Visibility>(visibility);
  };
  const engine::Catalog& catalog = pack.catalog;
  for (const std::string& name : catalog.attributes.names())
    add(name, pack.attributes[*catalog.attributes.Find(name)].visible_to);
  for (const std::string& name : catalog.properties.names())
    add(name, pack.property_visibility[*catalog.properties.Find(name)]);
  for (const std::string& name : catalog.abilities.names()) {
    if (pack.abilities[*catalog.abilities.Find(name)].execution ==
        engine::Ability::Execution::kServerOnly)
      secrets.add_abilities(name);
  }
  for (const std::string& name : catalog.containers.names()) {
    const engine::Visibility visibility =
        pack.containers[*catalog.containers.Find(name)].visible_to;
    if (visibility != engine::Visibility::kEveryone)
      (*secrets.mutable_containers())[name] = engine::ToApi<v1::Visibility>(visibility);
  }
  return secrets;
}

absl::Status ReadForecast(const CachedWorld& world, const v1::GetForecastRequest& request,
                          std::string_view player, v1::Forecast& out) {
  const engine::WorldState& state = world.engine->state();
  if (!player.empty())
    ABSL_RETURN_IF_ERROR(engine::RequireOwn(state, "entity", request.entity(), player));
  ABSL_ASSIGN_OR_RETURN(const engine::Entity* entity, Find(state, request.entity()));
  out = engine::Forecast(state, *entity);
  return absl::OkStatus();
}

}  // namespace arbiter::resolver
