// JSON Schemas (draft 7) of the files that designers write, for their editors.
//
// They are made from the .proto files that the loader reads by, comments included. They accept
// whatever the loader does, and more: only `arbiter check` knows names and formulas.

#ifndef ARBITER_CLI_SCHEMA_JSON_SCHEMA_H_
#define ARBITER_CLI_SCHEMA_JSON_SCHEMA_H_

#include <string>

namespace arbiter::cli {

std::string PackSchema();
std::string ScenarioSchema();

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_SCHEMA_JSON_SCHEMA_H_
