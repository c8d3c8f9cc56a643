#include "engine/testing/bare_world.h"

#include <utility>

#include "absl/log/check.h"
#include "engine/commands/authority.h"
#include "engine/commands/query.h"
#include "engine/rules/world/world.h"

namespace arbiter::engine {

BareWorld::BareWorld(std::shared_ptr<const Pack> pack)
    : world_(std::make_unique<World>(std::move(pack), Counters{})) {}

BareWorld::~BareWorld() = default;

void BareWorld::Run(const v1::Command& command) {
  CHECK(!world_->Execute(*AcceptCommand(command, world_->state(), ""), ++request_).refusal);
  while (command.has_advance() && !world_->CatchUp(world_->state().counters().real)) {
  }
  world_->ForgetEvents();
}

void BareWorld::Flush() { world_->Flush(); }

double BareWorld::Number(std::string_view formula) const {
  return Query(world_->state(), formula).number();
}

}  // namespace arbiter::engine
