// The names of Protocol Buffers' enum values, as people write and read them.

#ifndef ARBITER_COMMON_ENUM_NAMES_H_
#define ARBITER_COMMON_ENUM_NAMES_H_

#include <string>

#include "google/protobuf/descriptor.h"

namespace arbiter {

// How an enum value is written in a file: REASON_NOT_GRANTED is `not_granted`.
std::string YamlName(const google::protobuf::EnumValueDescriptor& value);

}  // namespace arbiter

#endif  // ARBITER_COMMON_ENUM_NAMES_H_
