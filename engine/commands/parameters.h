// Checks the parameters of an activation against those that its ability declares.

#ifndef ARBITER_ENGINE_COMMANDS_PARAMETERS_H_
#define ARBITER_ENGINE_COMMANDS_PARAMETERS_H_

#include <string>

#include "arbiter/v1/command.pb.h"
#include "engine/commands/field_reader.h"
#include "engine/rules/world/command.h"

namespace arbiter::engine {

void ReadParameters(FieldReader& in, const Pack& pack, const Ability& ability,
                    const google::protobuf::Map<std::string, v1::Value>& given,
                    ActivateCommand& command);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_PARAMETERS_H_
