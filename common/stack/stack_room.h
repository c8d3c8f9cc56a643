// How much of the calling thread's stack is left.

#ifndef ARBITER_COMMON_STACK_STACK_ROOM_H_
#define ARBITER_COMMON_STACK_STACK_ROOM_H_

#include <cstddef>
#include <optional>

namespace arbiter {

// In bytes. It is empty where the system does not say, as on a stack that the program made itself.
std::optional<size_t> StackRoom();

}  // namespace arbiter

#endif  // ARBITER_COMMON_STACK_STACK_ROOM_H_
