// `in_process ENTITIES SECONDS` prints how many casts a second the engine alone does, on one core.
// 32 of the entities cast at 32 others. The time includes reading each command's message, and each
// cooldown's expiry.

#include <cstddef>
#include <iostream>
#include <memory>
#include <span>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/numbers.h"
#include "bench/work.h"
#include "engine/compiler/pack/load.h"
#include "engine/testing/bare_world.h"

namespace arbiter::bench {
namespace {

constexpr size_t kAttackers = 32;

std::shared_ptr<const engine::Pack> ThePack() {
  engine::PackFiles files;
  files.Add()->set_path("pack.yaml");
  files[0].set_text(kPack);
  engine::Diagnostics diagnostics;
  std::shared_ptr<const engine::Pack> pack = engine::LoadPack(files, "bench", diagnostics);
  CHECK(pack != nullptr) << diagnostics.ToString();
  return pack;
}

double CastsPerSecond(size_t entities, double seconds) {
  engine::BareWorld world(ThePack());
  for (size_t i = 0; i < entities; ++i) world.Run(Spawn(i));
  std::vector<v1::Command> round = {AdvancePastCooldown()};
  for (size_t i = 0; i < kAttackers; ++i) round.push_back(Cast(i, kAttackers + i));

  double rounds = 0;
  const Stopwatch stopwatch;
  for (; stopwatch.seconds() < seconds; ++rounds) {
    for (const v1::Command& command : round) world.Run(command);
    world.Flush();
  }
  const double rate = rounds * kAttackers / stopwatch.seconds();
  CHECK_EQ(world.Number("e0.Mana"), kFull - rounds * kManaCost);
  CHECK_EQ(world.Number("e32.Health"), kFull - rounds * kDamage);
  return rate;
}

}  // namespace
}  // namespace arbiter::bench

int main(int argc, char** argv) {
  const std::span arguments(argv, argc);
  size_t entities = 0;
  double seconds = 0;
  CHECK(argc == 3 && absl::SimpleAtoi(arguments[1], &entities) &&
        absl::SimpleAtod(arguments[2], &seconds))
      << "Usage: in_process ENTITIES SECONDS";
  std::cout << arbiter::bench::CastsPerSecond(entities, seconds) << "\n";
}
