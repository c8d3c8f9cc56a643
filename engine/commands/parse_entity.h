// Checks the commands that define an entity's contents. Errors are recorded in `in`.

#ifndef ARBITER_ENGINE_COMMANDS_PARSE_ENTITY_H_
#define ARBITER_ENGINE_COMMANDS_PARSE_ENTITY_H_

#include <string>
#include <string_view>

#include "arbiter/v1/command.pb.h"
#include "engine/commands/field_reader.h"
#include "engine/model/pack.h"
#include "engine/rules/world/command.h"

namespace arbiter::engine {

SpawnCommand ReadSpawn(FieldReader& in, const Pack& pack, const v1::Spawn& message);
ModifyCommand ReadModify(FieldReader& in, const Pack& pack, const v1::Modify& message);

// Looks up an attribute, which must not be derived.
AttributeId ReadWritable(FieldReader& in, const Pack& pack, std::string_view field,
                         const std::string& name);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_PARSE_ENTITY_H_
