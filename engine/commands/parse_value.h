// Checks a property or a parameter from the API against its type, and looks up its content.

#ifndef ARBITER_ENGINE_COMMANDS_PARSE_VALUE_H_
#define ARBITER_ENGINE_COMMANDS_PARSE_VALUE_H_

#include <string_view>

#include "arbiter/v1/command.pb.h"
#include "engine/commands/field_reader.h"
#include "engine/rules/world/command.h"

namespace arbiter::engine {

// An error is recorded in `in`. The result refers to `value`.
NamedValue ReadValue(FieldReader& in, const Pack& pack, std::string_view field, Type type,
                     const v1::Value& value);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMMANDS_PARSE_VALUE_H_
