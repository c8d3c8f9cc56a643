// Every service is stopped and started in turn, under the client library.

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cpp/batcher.h"
#include "clients/cpp/connection.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/faults/audit.h"
#include "tests/faults/fleet.h"
#include "tests/harness/caller.h"

namespace arbiter::test {
namespace {

TEST(RollingRestart, FailsNoRequestOfAServerOrOfAClient) {
  const RedisServer redis;
  Fleet fleet(redis.url());
  std::string token = Token("admin");
  const std::vector<std::string> gateways = fleet.gateway_addresses();
  Game game(8, 0);
  const Caller admin(gateways[0], token);
  admin.Call(&Stub::PublishPack, Text(Game::Publication())).value();
  for (const std::string& world : game.worlds())
    admin.Call(&Stub::CreateWorld, Text(Game::Creation(world))).value();
  for (const v1::ExecuteRequest& spawn : game.Spawns())
    admin.Call(&Stub::Execute, Text(spawn)).value();

  client::Batcher server({.address = gateways[0], .token = [&] { return token; }});
  client::Connection connection({.address = gateways[1], .token = [&] { return token; }});
  std::vector<std::unique_ptr<client::World>> joined;
  for (const std::string& world : game.worlds()) joined.push_back(connection.Join(world));

  size_t sent = 0;
  std::atomic<size_t> succeeded = 0;
  std::vector<std::string> failures;
  const auto poll = [&] {
    server.Flush();
    server.Poll();
    connection.Poll();
    return succeeded + failures.size() == sent;
  };
  const auto send = [&] {
    client::World& world = *joined[sent / 2 % joined.size()];
    server.Add(game.Payment(world.id()), [&](const absl::StatusOr<v1::Outcome>& outcome) {
      if (outcome.ok() && outcome->accepted()) {
        ++succeeded;
      } else {
        failures.push_back(outcome.status().ToString());
      }
    });
    world.Execute(game.Payment(world.id()).command(), [&](const client::Result& result) {
      if (result.completed()) {
        ++succeeded;
      } else {
        failures.push_back(result.error.ToString());
      }
    });
    sent += 2;
  };
  std::jthread load([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      send();
      poll();
    }
  });
  for (std::vector<Service>* services : {&fleet.resolvers(), &fleet.gateways()}) {
    for (Service& service : *services) {
      ASSERT_TRUE(Eventually([&, enough = succeeded + 200] { return succeeded > enough; }));
      EXPECT_EQ(service.process().Stop(), 0);
      fleet.StartAgain(service);
      fleet.AwaitHealth();
    }
  }
  load = {};
  ASSERT_TRUE(Eventually(poll));
  EXPECT_THAT(failures, testing::IsEmpty());
  const Caller reader(gateways[0], token);
  double paid = 0;
  for (const std::string& world : game.worlds())
    paid += Game::kMana - reader.Number(world, "bank.Mana");
  EXPECT_EQ(paid, sent);
}

}  // namespace
}  // namespace arbiter::test
