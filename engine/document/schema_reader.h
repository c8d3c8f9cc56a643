// Reads a document into a message of pack_schema.proto or scenario_schema.proto.

#ifndef ARBITER_ENGINE_DOCUMENT_SCHEMA_READER_H_
#define ARBITER_ENGINE_DOCUMENT_SCHEMA_READER_H_

#include <string>

#include "engine/document/diagnostics.h"
#include "engine/document/document.h"
#include "engine/document/source_map.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace arbiter::engine {

// Reports every unknown key, missing key and value of the wrong shape, and leaves those fields
// unset. A string that is set is never empty.
void ReadSchema(const Node& node, google::protobuf::Message& message, SourceMap& places,
                Diagnostics& diagnostics);

// How an enum value is written in a file: REASON_NOT_GRANTED is `not_granted`.
std::string YamlName(const google::protobuf::EnumValueDescriptor& value);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_DOCUMENT_SCHEMA_READER_H_
