// Converts the engine's events and state to API messages, replacing IDs with names.

#ifndef ARBITER_ENGINE_RENDER_RENDER_H_
#define ARBITER_ENGINE_RENDER_RENDER_H_

#include <concepts>

#include "arbiter/v1/event.writer.h"
#include "arbiter/v1/outcome.writer.h"
#include "arbiter/v1/state.writer.h"
#include "engine/model/event.h"
#include "engine/model/world_state.h"
#include "engine/values/trace.h"

namespace arbiter::engine {

// Converts a pack enum to its API form, which starts with an extra unspecified value.
template <typename Api, typename Enum>
Api ToApi(Enum value) {
  return static_cast<Api>(static_cast<int>(value) + 1);
}

v1::Event::KindCase KindOf(const Event& event);

// An event must be rendered before its world is next flushed.
void Render(const Event& event, const WorldState& state, const Writer<v1::Event>& out);
void Render(const Entity& entity, const WorldState& state, const Writer<v1::Entity>& out);

void Render(const Value& value, const WorldState& state, const Writer<v1::Value>& out);
// Sets only the outcome's accepted flag, refusal, handle and remainder.
void Render(const Outcome& outcome, const Pack& pack, const Writer<v1::Outcome>& out);
void Render(const Refusal& refusal, const Pack& pack, const Writer<v1::Refusal>& out);
void Render(const Completion& completion, const Pack& pack, const Writer<v1::Completion>& out);
void Render(const Trace& trace, google::protobuf::RepeatedPtrField<v1::TraceLine>& lines);
void Render(const Pace& pace, const Writer<v1::Pace>& out);
void Render(const Position& position, const Writer<v1::Position>& out);
void Render(const Shape& shape, const Writer<v1::Shape>& out);

// The reverse, which checks nothing.
Shape FromApi(const v1::Shape& shape);

// Renders any of the above into a message, replacing its contents.
template <std::derived_from<google::protobuf::Message> Message>
void Render(const auto& part, Message& out) {
  Build(out, [&](const Writer<Message>& writer) { Render(part, writer); });
}
template <std::derived_from<google::protobuf::Message> Message>
void Render(const auto& part, const auto& names, Message& out) {
  Build(out, [&](const Writer<Message>& writer) { Render(part, names, writer); });
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_RENDER_RENDER_H_
