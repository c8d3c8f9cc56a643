#include "common/enum_names.h"

#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"

namespace arbiter {

std::string YamlName(const google::protobuf::EnumValueDescriptor& value) {
  const std::string_view prefix = absl::StripSuffix(value.type()->value(0)->name(), "UNSPECIFIED");
  return absl::AsciiStrToLower(absl::StripPrefix(value.name(), prefix));
}

}  // namespace arbiter
