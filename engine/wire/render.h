// Puts names to the engine's events and state, for the API.

#ifndef ARBITER_ENGINE_WIRE_RENDER_H_
#define ARBITER_ENGINE_WIRE_RENDER_H_

#include "arbiter/v1/event.pb.h"
#include "arbiter/v1/outcome.pb.h"
#include "arbiter/v1/state.pb.h"
#include "engine/state/event.h"
#include "engine/state/world_state.h"

namespace arbiter::engine {

void Render(const Event& event, const Pack& pack, v1::Event& out);
void Render(const Entity& entity, const WorldState& state, v1::Entity& out);
void Render(const Refusal& refusal, const Pack& pack, v1::Refusal& out);
void Render(const Completion& completion, const Pack& pack, v1::Completion& out);
void Render(const Position& position, v1::Position& out);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WIRE_RENDER_H_
