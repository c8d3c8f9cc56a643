// Read-only queries on a world.

#ifndef ARBITER_ENGINE_COMMANDS_QUERY_H_
#define ARBITER_ENGINE_COMMANDS_QUERY_H_

#include <string_view>

#include "arbiter/v1/service.pb.h"
#include "engine/rules/world/world.h"

namespace arbiter::engine {

// Evaluates a formula that refers to entities by name. A formula that is invalid, or that has no
// value, gives a Value with `error` set.
v1::Value Query(const WorldState& state, std::string_view formula);

// An entity that is not there, or lacks the attribute, gives NOT_FOUND.
absl::StatusOr<v1::ExplainAttributeResponse> Explain(World& world,
                                                     const v1::ExplainAttributeRequest& request);

// The outcome that a command would have, with its trace.
absl::StatusOr<v1::Outcome> DryRun(World& world, const v1::Command& message);

// If a trace is wanted, makes a world write to it for the lifetime of this object.
class Tracing {
 public:
  Tracing(World& world, bool wanted) : world_(world) {
    world_.set_trace(wanted ? &trace_ : nullptr);
  }
  ~Tracing() { world_.set_trace(nullptr); }
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;

  const Trace& trace() const { return trace_; }

 private:
  World& world_;
  Trace trace_;
};

// An activation that is malformed gives INVALID_ARGUMENT.
absl::StatusOr<v1::CanActivateResponse> CanActivate(World& world, const v1::Activate& activation);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_QUERY_H_
