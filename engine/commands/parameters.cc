#include "engine/commands/parameters.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "common/spelling.h"
#include "engine/commands/parse_value.h"

namespace arbiter::engine {

void ReadParameters(FieldReader& in, const Pack& pack, const Ability& ability,
                    const google::protobuf::Map<std::string, v1::Value>& given,
                    ActivateCommand& command) {
  for (const auto& [name, value] : given) {
    if (std::ranges::find(ability.parameters, name, &Parameter::name) != ability.parameters.end())
      continue;
    std::vector<std::string> names;
    std::ranges::transform(ability.parameters, std::back_inserter(names), &Parameter::name);
    in.Fail("parameters", UnknownName("parameter", name, names));
    return;
  }
  command.parameters.resize(ability.parameters.size());
  for (Slot slot = 0; slot < ability.parameters.size(); ++slot) {
    const Parameter& parameter = ability.parameters[slot];
    const std::string field = "parameters." + parameter.name;
    const auto entry = given.find(parameter.name);
    if (entry == given.end()) {
      if (parameter.required) in.Fail(field, "is required");
    } else {
      command.parameters[slot] = ReadValue(in, pack, field, parameter.type, entry->second);
      if (const std::string why = parameter.Objection(pack, command.parameters[slot].value);
          !why.empty())
        in.Fail(field, why);
    }
  }
}

}  // namespace arbiter::engine
