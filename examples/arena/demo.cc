// A game server in miniature. It plays the arena fight on one stream of commands, and prints what a
// watcher sees on another. Movement and collisions are a game server's job, so it reports that
// the hero has walked into an item box by sending the box an event.
//
// Usage: ARBITER_TOKEN=... demo HOST:PORT, with the arena pack published as "arena".

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/log/check.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "clients/cpp/client.h"
#include "examples/arena/timeline.h"
#include "google/protobuf/text_format.h"

namespace arena {
namespace {

namespace v1 = arbiter::v1;
using arbiter::client::Client;

constexpr std::string_view kWorld = "arena-demo";

struct Order {
  std::string_view caption;
  std::string_view command;  // In Protocol Buffers' text format.
};

v1::ExecuteRequest RequestFor(std::string_view command) {
  v1::ExecuteRequest request;
  request.set_world(kWorld);
  CHECK(google::protobuf::TextFormat::ParseFromString(command, request.mutable_command()));
  return request;
}

class Fight {
 public:
  explicit Fight(const Client& client)
      : commands_context_(client.NewContext()), watch_context_(client.NewContext()) {
    for (grpc::ClientContext* context : {commands_context_.get(), watch_context_.get()}) {
      context->set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(2));
    }
    v1::WatchRequest request;
    request.add_worlds(kWorld);
    commands_ = client.stub().ExecuteBatches(commands_context_.get());
    watch_ = client.stub().Watch(watch_context_.get(), request);
    v1::WatchResponse snapshot;
    watch_->Read(&snapshot);
  }

  // Sends the orders as one batch, and shows what happens until each has met its completion.
  absl::Status Scene(std::string_view title, const std::vector<Order>& orders) {
    std::cout << "\n" << title << "\n";
    v1::ExecuteBatchesRequest batch;
    for (const Order& order : orders) *batch.add_requests() = RequestFor(order.command);
    v1::ExecuteBatchesResponse reply;
    if (!commands_->Write(batch) || !commands_->Read(&reply)) return Broken(commands_->Finish());

    absl::flat_hash_set<std::string> pending;
    for (int i = 0; i < reply.results_size(); ++i) {
      if (reply.results(i).has_error())
        return absl::UnknownError(reply.results(i).error().message());
      const v1::Outcome& outcome = reply.results(i).outcome();
      std::cout << Line(outcome.time_us(), outcome.request_id(),
                        absl::StrFormat("-> %s", orders[i].caption));
      pending.insert(outcome.request_id());
    }
    return ShowUntil([&](const v1::Event& event) {
      if (event.has_completion()) pending.erase(event.request_id());
      return pending.empty();
    });
  }

  absl::Status ShowUntil(absl::FunctionRef<bool(const v1::Event&)> is_last) {
    for (bool done = false; !done;) {
      v1::WatchResponse update;
      if (!watch_->Read(&update)) return Broken(watch_->Finish());
      for (const v1::Event& event : update.events()) {
        if (const std::string text = Narrate(event); !text.empty())
          std::cout << Line(event.time_us(), event.request_id(), text);
        done |= is_last(event);
      }
      std::cout.flush();
    }
    return absl::OkStatus();
  }

 private:
  static absl::Status Broken(const grpc::Status& status) {
    return status.ok() ? absl::UnavailableError("a stream ended early")
                       : arbiter::client::FromGrpc(status);
  }

  std::unique_ptr<grpc::ClientContext> commands_context_;
  std::unique_ptr<grpc::ClientContext> watch_context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::ExecuteBatchesRequest, v1::ExecuteBatchesResponse>>
      commands_;
  std::unique_ptr<grpc::ClientReader<v1::WatchResponse>> watch_;
};

absl::Status SetUp(const Client& client) {
  v1::CreateWorldRequest create;
  create.set_world(kWorld);
  create.set_pack("arena");
  ABSL_RETURN_IF_ERROR(client.Call(&Client::Stub::CreateWorld, create).status());
  return client
      .Call(&Client::Stub::Execute, RequestFor(R"pb(
        atomic {
          commands {
            spawn {
              entity: "hero"
              archetype: "Hero"
              position {}
            }
          }
          commands {
            spawn {
              entity: "near"
              archetype: "Monster"
              position { x: 120 y: 160 }
            }
          }
          commands {
            spawn {
              entity: "middle"
              archetype: "Monster"
              position { y: -400 }
            }
          }
          commands {
            spawn {
              entity: "far"
              archetype: "Monster"
              position { x: 900 }
            }
          }
          commands { spawn { entity: "crate" archetype: "WeaponBox" } }
          commands { spawn { entity: "trap" archetype: "FireBox" } }
          commands { spawn { entity: "medkit" archetype: "HealBox" } }
        })pb"))
      .status();
}

absl::Status Play(const Client& client) {
  std::cout << "The arena: a hero, and monsters 200 (near), 400 (middle) and 900 (far) away.\n"
               "\"->\" is a request from the game server, and \"<-\" its completion as a watcher "
               "gets it.\n\n"
               "     time  request\n";
  Fight fight(client);
  const Order skill = {"hero casts Skill", R"pb(activate { entity: "hero" ability: "Skill" })pb"};
  ABSL_RETURN_IF_ERROR(fight.Scene("Without the hammer, there is no skill.", {skill}));
  ABSL_RETURN_IF_ERROR(
      fight.Scene("The weapon box holds the hammer. A box works once, and is gone 2 s later.",
                  {{"hero opens the weapon box",
                    R"pb(send { event: "Event.Box.Overlap" target: "crate" source: "hero" })pb"}}));
  ABSL_RETURN_IF_ERROR(fight.Scene(
      "The skill winds up, then hits less hard with distance. A second press meets the cooldown.",
      {skill, skill}));
  ABSL_RETURN_IF_ERROR(
      fight.Scene("The near monster closes in, and they trade blows.",
                  {{"near steps up", R"pb(move {
                                            positions {
                                              key: "near"
                                              value { x: 60 y: 80 }
                                            }
                                          })pb"},
                   {"near attacks hero",
                    R"pb(activate { entity: "near" ability: "Attack" targets: "hero" })pb"},
                   {"hero attacks near",
                    R"pb(activate { entity: "hero" ability: "Attack" targets: "near" })pb"}}));
  ABSL_RETURN_IF_ERROR(
      fight.Scene("The fire box sets the hero burning. It ticks with no command sent.",
                  {{"hero opens the fire box",
                    R"pb(send { event: "Event.Box.Overlap" target: "trap" source: "hero" })pb"}}));
  ABSL_RETURN_IF_ERROR(fight.ShowUntil(
      [](const v1::Event& event) { return event.effect_removed().effect() == "Burn"; }));
  return fight.Scene(
      "The heal box gives 100, up to the maximum.",
      {{"hero opens the heal box",
        R"pb(send { event: "Event.Box.Overlap" target: "medkit" source: "hero" })pb"}});
}

absl::Status Conclude(const Client& client) {
  v1::ListEntitiesRequest list;
  list.set_world(kWorld);
  ABSL_ASSIGN_OR_RETURN(const v1::ListEntitiesResponse state,
                        client.Call(&Client::Stub::ListEntities, list));
  std::cout << "\nAs Redis has it now:\n";
  for (const v1::Entity& entity : state.entities()) {
    if (!entity.attributes().contains("Health")) continue;
    std::cout << absl::StrFormat("  %-7s Health %g%s\n", entity.id(),
                                 entity.attributes().at("Health").current(),
                                 entity.tags().contains("State.Dead") ? ", dead" : "");
  }
  v1::DeleteWorldRequest remove;
  remove.set_world(kWorld);
  return client.Call(&Client::Stub::DeleteWorld, remove).status();
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  const char* token =
      std::getenv("ARBITER_TOKEN");  // NOLINT(concurrency-mt-unsafe): no thread has started.
  if (argc != 2 || token == nullptr) {
    std::cerr << "Usage: ARBITER_TOKEN=... demo HOST:PORT\n";
    return 2;
  }
  const arbiter::client::Client client(argv[1], token);
  absl::Status status = arena::SetUp(client);
  if (status.ok()) status = arena::Play(client);
  if (status.ok()) status = arena::Conclude(client);
  if (!status.ok()) std::cerr << "demo: " << status << "\n";
  return status.ok() ? 0 : 1;
}
