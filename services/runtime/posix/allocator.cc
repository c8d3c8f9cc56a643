// Makes mimalloc serve every `new` in a program and its libraries. With glibc's allocator,
// allocation takes 40% of a busy resolver's time.

#include "mimalloc-new-delete.h"  // IWYU pragma: keep
