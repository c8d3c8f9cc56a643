#include "common/stack/stack_room.h"

#ifdef _WIN32
#include <windows.h>
#elif defined(__APPLE__) || defined(__linux__)
#include <pthread.h>
#endif

#include <cstdint>

namespace arbiter {
namespace {

// A stack grows from `high` down to `low`.
struct StackBounds {
  uintptr_t low = 0;
  uintptr_t high = 0;
};

#ifdef _WIN32
StackBounds CurrentBounds() {
  ULONG_PTR low = 0;
  ULONG_PTR high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return {low, high};
}
#elif defined(__APPLE__)
StackBounds CurrentBounds() {
  const auto high = reinterpret_cast<uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
  return {high - pthread_get_stacksize_np(pthread_self()), high};
}
#elif defined(__linux__)
StackBounds ReadBounds() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* start = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &start, &size);
  pthread_attr_destroy(&attributes);
  const auto low = reinterpret_cast<uintptr_t>(start);
  return {low, low + size};
}

StackBounds CurrentBounds() {
  // For the main thread, the C library reads a file each time.
  thread_local const StackBounds kBounds = ReadBounds();
  return kBounds;
}
#else
StackBounds CurrentBounds() { return {}; }
#endif

}  // namespace

std::optional<size_t> StackRoom() {
  const StackBounds bounds = CurrentBounds();
#ifdef _MSC_VER
  const auto here = reinterpret_cast<uintptr_t>(&bounds);
#else
  // AddressSanitizer keeps variables off the stack.
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
#endif
  if (here < bounds.low || here >= bounds.high) return std::nullopt;
  return here - bounds.low;
}

}  // namespace arbiter
