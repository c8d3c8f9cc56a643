// Has mimalloc serve every `new` of a program, its libraries' included. With glibc's allocator,
// allocation was 40% of a busy resolver's time.

#include "mimalloc-new-delete.h"  // IWYU pragma: keep
