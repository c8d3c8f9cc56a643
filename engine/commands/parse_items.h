// Checks the API's commands about items, and looks up their names.

#ifndef ARBITER_ENGINE_COMMANDS_PARSE_ITEMS_H_
#define ARBITER_ENGINE_COMMANDS_PARSE_ITEMS_H_

#include "arbiter/v1/command.pb.h"
#include "engine/commands/field_reader.h"
#include "engine/rules/world/command.h"

namespace arbiter::engine {

// `message` must be an item command.
ItemCommand ReadItemCommand(FieldReader& in, const Pack& pack, const v1::Command& message);

void ReadStartingItems(FieldReader& in, const Pack& pack, const v1::Spawn& message,
                       Archetype& extras);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_PARSE_ITEMS_H_
