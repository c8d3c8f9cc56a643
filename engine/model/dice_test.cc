#include "engine/model/dice.h"

#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

// The SipHash-2-4 reference vector for the key 00 to 0f and the message 00 to 07.
TEST(Dice, KeyedBitsAreSipHashOfTheIndex) {
  EXPECT_EQ(
      KeyedBits(absl::MakeUint128(0x0F0E0D0C0B0A0908, 0x0706050403020100), 0x0706050403020100),
      0x93F5F5799A932462);
}

}  // namespace
}  // namespace arbiter::engine
