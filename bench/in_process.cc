#include "bench/in_process.h"

#include <cstddef>
#include <vector>

#include "absl/log/check.h"
#include "bench/work.h"
#include "engine/testing/test_world.h"
#include "engine/wire/authority.h"

namespace arbiter::bench {
namespace {

constexpr size_t kAttackers = 32;

}  // namespace

double EngineCastsPerSecond(size_t entities, double seconds) {
  test::TestWorld rig(kPack);
  for (size_t i = 0; i < entities; ++i) rig.Run(Spawn(i));
  std::vector<v1::Command> round = {AdvancePastCooldown()};
  for (size_t i = 0; i < kAttackers; ++i) round.push_back(Cast(i, kAttackers + i));

  engine::World& world = rig.world();
  engine::RequestId request = entities;
  double rounds = 0;
  const Stopwatch stopwatch;
  for (; stopwatch.seconds() < seconds; ++rounds) {
    for (const v1::Command& command : round) {
      CHECK(!world.Execute(engine::AcceptCommand(command, world.state(), "").value(), ++request)
                 .refusal);
      while (command.has_advance() && !world.CatchUp(world.state().counters().real)) {
      }
    }
    world.Flush();
  }
  const double rate = rounds * kAttackers / stopwatch.seconds();
  CHECK_EQ(rig.Number("e0.Mana"), kFull - rounds * kManaCost);
  CHECK_EQ(rig.Number("e32.Health"), kFull - rounds * kDamage);
  return rate;
}

}  // namespace arbiter::bench
