// A parsed message takes about a hundred bytes for each value, where an encoding can have one in
// two bytes. So a large message's values are counted before it is parsed.

#ifndef ARBITER_SERVICES_RUNTIME_VALUE_COUNT_H_
#define ARBITER_SERVICES_RUNTIME_VALUE_COUNT_H_

#include <cstddef>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/zero_copy_stream.h"

namespace arbiter {

inline constexpr size_t kMaxMessageValues = 1'000'000;
// No smaller message can have too many.
inline constexpr size_t kSmallestCountedBytes = 2 * kMaxMessageValues;

// An error is INVALID_ARGUMENT.
absl::Status CheckValueCount(google::protobuf::io::ZeroCopyInputStream& bytes,
                             const google::protobuf::Descriptor& type);
absl::Status CheckJsonValueCount(std::string_view json);

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_VALUE_COUNT_H_
