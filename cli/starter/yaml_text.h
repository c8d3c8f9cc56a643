// Puts a name from elsewhere into a YAML file.

#ifndef ARBITER_CLI_STARTER_YAML_TEXT_H_
#define ARBITER_CLI_STARTER_YAML_TEXT_H_

#include <string>

#include "yaml-cpp/yaml.h"

namespace arbiter::cli {

// It is quoted only if it must be, and is safe within brackets.
inline std::string YamlText(const std::string& text) {
  YAML::Emitter list;
  list << YAML::Flow << YAML::BeginSeq << text << YAML::EndSeq;
  return {list.c_str() + 1, list.size() - 2};
}

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_STARTER_YAML_TEXT_H_
