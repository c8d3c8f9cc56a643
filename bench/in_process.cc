// `in_process ENTITIES SECONDS ROUNDS` prints how many casts a second the engine alone does, on one
// core. In each round, 32 of the entities cast at 32 others. It stops at whichever limit comes
// first. The time includes reading each command's message, and each cooldown's expiry.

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

double CastsPerSecond(size_t entities, double seconds, int most_rounds) {
  engine::BareWorld world(ThePack());
  for (size_t i = 0; i < entities; ++i) world.Run(Spawn(i));
  std::vector<v1::Command> round = {AdvancePastCooldown()};
  for (size_t i = 0; i < kAttackers; ++i) round.push_back(Cast(i, kAttackers + i));

  int rounds = 0;
  const Stopwatch stopwatch;
  for (; stopwatch.seconds() < seconds && rounds < most_rounds; ++rounds) {
    for (const v1::Command& command : round) world.Run(command);
    world.Flush();
  }
  const double rate = static_cast<double>(rounds * kAttackers) / stopwatch.seconds();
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
  int rounds = 0;
  CHECK(argc == 4 && absl::SimpleAtoi(arguments[1], &entities) &&
        absl::SimpleAtod(arguments[2], &seconds) && absl::SimpleAtoi(arguments[3], &rounds))
      << "Usage: in_process ENTITIES SECONDS ROUNDS";
  std::cout << arbiter::bench::CastsPerSecond(entities, seconds, rounds) << "\n";
}
