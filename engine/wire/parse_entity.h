// Checks the commands that say what an entity is made of. A fault is left in `in`.

#ifndef ARBITER_ENGINE_WIRE_PARSE_ENTITY_H_
#define ARBITER_ENGINE_WIRE_PARSE_ENTITY_H_

#include <string>
#include <string_view>

#include "arbiter/v1/command.pb.h"
#include "engine/pack/pack.h"
#include "engine/wire/field_reader.h"
#include "engine/world/command.h"

namespace arbiter::engine {

SpawnCommand ReadSpawn(FieldReader& in, const Pack& pack, const v1::Spawn& message);
ModifyCommand ReadModify(FieldReader& in, const Pack& pack, const v1::Modify& message);

// An attribute that is not derived.
AttributeId ReadWritable(FieldReader& in, const Pack& pack, std::string_view field,
                         const std::string& name);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_WIRE_PARSE_ENTITY_H_
