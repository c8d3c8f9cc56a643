// The version of what is stored.

#ifndef ARBITER_ENGINE_STORAGE_FORMAT_H_
#define ARBITER_ENGINE_STORAGE_FORMAT_H_

#include <cstdint>

namespace arbiter::engine {

// Every stored record carries this version, which also covers the layout of keys in Redis.
inline constexpr uint32_t kStoredFormat = 2;

// Records of every released format can be read.
inline bool IsKnownFormat(uint32_t format) { return format >= 1 && format <= kStoredFormat; }

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_STORAGE_FORMAT_H_
