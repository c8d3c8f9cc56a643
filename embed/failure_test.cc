#include <cstdlib>
#include <new>
#include <string>

#include "embed/testing/rig.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

// NOLINTBEGIN(*-no-malloc): this program has no memory for anything large.
void* operator new(size_t size) {
  if (size > size_t{3} << 20U) throw std::bad_alloc();
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t) noexcept { std::free(memory); }
// NOLINTEND(*-no-malloc)

namespace arbiter::test {
namespace {

TEST(Failure, AnExceptionStaysInAndEndsThatBackendAlone) {
  LibraryRig failing;
  LibraryRig other;
  const ArbiterSession server = failing.Open("server", "game");
  const std::string message(size_t{2} << 20U, ' ');
  ArbiterStatus status = ARBITER_OK;
  while (status == ARBITER_OK)
    status = arbiter_send(failing.get(), server, message.data(), message.size());

  EXPECT_EQ(status, ARBITER_INTERNAL);
  EXPECT_THAT(failing.error(), testing::HasSubstr("memory"));
  EXPECT_EQ(failing.Tick(), ARBITER_INTERNAL);
  size_t size = 0;
  EXPECT_EQ(arbiter_save(failing.get(), nullptr, 0, &size), ARBITER_INTERNAL);
  EXPECT_TRUE(other.Call("list_worlds {}").has_list_worlds());
}

}  // namespace
}  // namespace arbiter::test
