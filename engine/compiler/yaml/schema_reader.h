// Reads a document into a message of pack_schema.proto or scenario_schema.proto.

#ifndef ARBITER_ENGINE_COMPILER_YAML_SCHEMA_READER_H_
#define ARBITER_ENGINE_COMPILER_YAML_SCHEMA_READER_H_

#include <vector>

#include "engine/compiler/yaml/diagnostics.h"
#include "engine/compiler/yaml/document.h"
#include "engine/compiler/yaml/source_map.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace arbiter::engine {

// Reports every unknown key, missing key and value of the wrong shape, and leaves those fields
// unset. A string that is set is never empty.
void ReadSchema(const Node& node, google::protobuf::Message& message, SourceMap& places,
                Diagnostics& diagnostics);

// The keys of a message: its fields, and those that other files add to it.
std::vector<const google::protobuf::FieldDescriptor*> KeysOf(
    const google::protobuf::Descriptor& type);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_YAML_SCHEMA_READER_H_
