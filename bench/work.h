// The cast that is measured: it checks a blocking tag, pays mana, starts a cooldown, deals damage
// through armour and emits a cue. Every entity has three lasting buffs.

#ifndef ARBITER_BENCH_WORK_H_
#define ARBITER_BENCH_WORK_H_

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "arbiter/v1/service.pb.h"

namespace arbiter::bench {

inline constexpr double kFull = 1e12;  // Health and mana at first.
inline constexpr double kManaCost = 10;
inline constexpr double kDamage = 48;  // A power of 60 against an armour of 25.

extern const std::string_view kPack;
// With this many more abilities, which have an effect each.
std::string PackWithSpells(int count);

// Entities are e0, e1 and so on.
std::string EntityAt(size_t index);
v1::Command Spawn(size_t index, const std::string& archetype = "Fighter");
// `Jab` is the same, with a cooldown that is over before a real clock's next batch.
v1::Command Cast(size_t attacker, size_t target, const std::string& ability = "Bolt");
v1::Command AdvancePastCooldown();

using Seconds = std::chrono::duration<double>;

class Stopwatch {
 public:
  double seconds() const { return Seconds(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace arbiter::bench

#endif  // ARBITER_BENCH_WORK_H_
