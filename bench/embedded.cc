// Measures libarbiter through its C header, on one core and with the system's allocator.
//
//   embedded casts SECONDS ROUNDS [keyed]  Casts a second, as in_process with 64 entities.
//   embedded idle ENTITIES TICKS           Seconds for a tick at 60 Hz with nothing due.
//   embedded frames COUNT                  A frame's seconds: the median and the 99th percentile.
//   embedded save ENTITIES                 A save's seconds and bytes.
//   embedded start BUNDLE                  Seconds until a world of that pack exists.

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bench/work.h"
#include "embed/arbiter.h"
#include "engine/host/sealed_file.h"

namespace arbiter::bench {
namespace {

constexpr int64_t kFrameUs = 16'667;

std::string BundleOfThePack() {
  v1::PublishPackRequest pack;
  pack.set_name("bench");
  pack.add_files()->set_path("pack.yaml");
  pack.mutable_files(0)->set_text(kPack);
  return engine::Seal(engine::kBundleFile, pack.SerializeAsString());
}

std::string MessageOf(const v1::Command& command, std::string_view key = "") {
  v1::SessionRequest request;
  request.set_id(1);
  request.mutable_execute()->set_world("w");
  *request.mutable_execute()->mutable_command() = command;
  request.mutable_execute()->set_key(key);
  return request.SerializeAsString();
}

// A game server with one world, which it watches.
class Game {
 public:
  Game(const std::string& bundle, const std::string& pack, v1::Clock clock, size_t entities) {
    CHECK_EQ(arbiter_publish(backend_, bundle.data(), bundle.size()), ARBITER_OK);
    const ArbiterCaller caller{"admin", "bench"};
    CHECK_EQ(arbiter_open(backend_, &caller, ARBITER_BINARY, &session_), ARBITER_OK);
    v1::SessionRequest request;
    request.mutable_create_world()->set_world("w");
    request.mutable_create_world()->set_pack(pack);
    request.mutable_create_world()->set_clock(clock);
    CHECK(Call(request).has_create_world());
    request.mutable_watch()->add_worlds("w");
    CHECK(Call(request).has_watch());
    for (size_t i = 0; i < entities; ++i) Send(MessageOf(Spawn(i)));
    while (answers_ < entities) Tick();
  }
  ~Game() { arbiter_destroy(backend_); }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  void Send(const std::string& message) const {
    CHECK_EQ(arbiter_send(backend_, session_, message.data(), message.size()), ARBITER_OK);
  }

  // Returns how many messages came.
  size_t Tick() {
    CHECK_EQ(arbiter_tick(backend_, now_us_ += kFrameUs, 0), ARBITER_OK);
    const size_t before = answers_;
    const void* message = nullptr;
    for (size_t size = 0; arbiter_receive(backend_, session_, &message, &size) == ARBITER_OK;
         ++answers_)
      last_.assign(static_cast<const char*>(message), size);
    return answers_ - before;
  }

  size_t Save() const {
    size_t size = 0;
    CHECK_EQ(arbiter_save(backend_, nullptr, 0, &size), ARBITER_TOO_SMALL);
    std::string save(size, ' ');
    CHECK_EQ(arbiter_save(backend_, save.data(), size, &size), ARBITER_OK);
    return size;
  }

  double Number(const std::string& formula) {
    v1::SessionRequest request;
    request.mutable_evaluate()->set_world("w");
    request.mutable_evaluate()->add_formulas(formula);
    Tick();
    return Call(request).evaluate().values(0).number();
  }

 private:
  v1::SessionResponse Call(v1::SessionRequest request) {
    request.set_id(request.kind_case());
    Send(request.SerializeAsString());
    Tick();
    answers_ = 0;
    v1::SessionResponse response;
    CHECK(response.ParseFromString(last_));
    return response;
  }

  int64_t now_us_ = 1'893'456'000'000'000;
  ArbiterBackend* const backend_ = arbiter_create(now_us_);
  ArbiterSession session_ = 0;
  size_t answers_ = 0;
  std::string last_;
};

// Each round is a tick. It must have a reply to each command, and the events.
double CastsPerSecond(double seconds, int most_rounds, bool keyed) {
  constexpr size_t kAttackers = 32;
  constexpr std::string_view kNumber = "0000000000";
  Game game(BundleOfThePack(), "bench", v1::CLOCK_MANUAL, 2 * kAttackers);
  std::vector<std::string> round = {MessageOf(AdvancePastCooldown())};
  for (size_t i = 0; i < kAttackers; ++i)
    round.push_back(MessageOf(Cast(i, kAttackers + i), keyed ? absl::StrCat(i, ":", kNumber) : ""));

  int rounds = 0;
  const Stopwatch stopwatch;
  for (; stopwatch.seconds() < seconds && rounds < most_rounds; ++rounds) {
    const std::string number = absl::StrFormat("%010d", rounds);
    // A key is the end of its message.
    for (size_t i = 1; keyed && i < round.size(); ++i)
      std::ranges::copy(number, round[i].end() - std::ssize(kNumber));
    for (const std::string& message : round) game.Send(message);
    CHECK_GT(game.Tick(), round.size());
  }
  const double rate = static_cast<double>(rounds * kAttackers) / stopwatch.seconds();
  CHECK_EQ(game.Number("e32.Health"), kFull - rounds * kDamage);
  return rate;
}

double IdleTickSeconds(size_t entities, int ticks) {
  Game game(BundleOfThePack(), "bench", v1::CLOCK_REAL_TIME, entities);
  const Stopwatch stopwatch;
  for (int i = 0; i < ticks; ++i) game.Tick();
  return stopwatch.seconds() / ticks;
}

// In each frame, 20 of the 200 entities cast, and the cooldowns of the last frame's 20 end.
std::vector<double> FrameSeconds(int frames) {
  constexpr size_t kEntities = 200;
  constexpr size_t kCasts = 20;
  Game game(BundleOfThePack(), "bench", v1::CLOCK_REAL_TIME, kEntities);
  std::vector<std::string> casts;
  casts.reserve(kEntities);
  for (size_t i = 0; i < kEntities; ++i)
    casts.push_back(MessageOf(Cast(i, (i + 1) % kEntities, "Jab")));
  std::vector<double> times;
  for (int frame = 0; frame < frames; ++frame) {
    const Stopwatch stopwatch;
    for (size_t i = 0; i < kCasts; ++i) game.Send(casts[(frame * kCasts + i) % kEntities]);
    CHECK_GT(game.Tick(), kCasts);
    times.push_back(stopwatch.seconds());
  }
  CHECK_EQ(game.Number("e1.Health"), kFull - kDamage * frames * kCasts / kEntities);
  std::ranges::sort(times);
  return times;
}

double StartSeconds(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string bundle{std::istreambuf_iterator<char>(file), {}};
  const Stopwatch stopwatch;
  const Game game(bundle, "realm", v1::CLOCK_REAL_TIME, 0);
  return stopwatch.seconds();
}

void Main(const std::vector<std::string>& words) {
  if (words.at(0) == "casts") {
    std::cout << CastsPerSecond(std::stod(words.at(1)), std::stoi(words.at(2)), words.size() > 3);
  } else if (words[0] == "idle") {
    std::cout << IdleTickSeconds(std::stoul(words.at(1)), std::stoi(words.at(2)));
  } else if (words[0] == "frames") {
    const std::vector<double> times = FrameSeconds(std::stoi(words.at(1)));
    std::cout << times[times.size() / 2] << " " << times[times.size() * 99 / 100];
  } else if (words[0] == "save") {
    const Game game(BundleOfThePack(), "bench", v1::CLOCK_REAL_TIME, std::stoul(words.at(1)));
    const Stopwatch stopwatch;
    const size_t bytes = game.Save();
    std::cout << stopwatch.seconds() << " " << bytes;
  } else {
    std::cout << StartSeconds(words.at(1));
  }
  std::cout << "\n";
}

}  // namespace
}  // namespace arbiter::bench

int main(int argc, char** argv) { arbiter::bench::Main({argv + 1, argv + argc}); }
