#include "tests/harness/caller.h"

#include <chrono>

#include "absl/log/check.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "tests/harness/process.h"

namespace arbiter::test {

absl::StatusOr<v1::Outcome> Caller::Execute(std::string_view world, std::string_view command,
                                            std::string_view key) const {
  ABSL_ASSIGN_OR_RETURN(const v1::ExecuteResponse response,
                        Call(&Stub::Execute, absl::StrCat("world: '", world, "' key: '", key,
                                                          "' command {", command, "}")));
  return response.outcome();
}

double Caller::Number(std::string_view world, std::string_view formula) const {
  const absl::StatusOr<v1::EvaluateResponse> response =
      Call(&Stub::Evaluate, absl::StrCat("world: '", world, "' formulas: '", formula, "'"));
  CHECK_OK(response);
  CHECK(response->values(0).has_number()) << *response;
  return response->values(0).number();
}

void Caller::CreateArena(std::string_view world, v1::Clock clock) const {
  auto publish = Parse<v1::PublishPackRequest>("name: 'arena' files { path: 'pack.yaml' }");
  publish.mutable_files(0)->set_text(ReadFile(SourcePath("examples/arena/pack.yaml")));
  CHECK_OK(client_.Call(&Stub::PublishPack, publish));
  CHECK_OK(
      Call(&Stub::CreateWorld, absl::StrCat("world: '", world, "' pack: 'arena' clock: ", clock)));
  const absl::StatusOr<v1::Outcome> spawned = Execute(world, R"pb(atomic {
                                                                    commands {
                                                                      spawn {
                                                                        entity: "hero"
                                                                        archetype: "Hero"
                                                                        position {}
                                                                        effects: "Hammer"
                                                                      }
                                                                    }
                                                                    commands {
                                                                      spawn {
                                                                        entity: "orc"
                                                                        archetype: "Monster"
                                                                        position { x: 200 }
                                                                      }
                                                                    }
                                                                  })pb");
  CHECK(spawned.value().accepted());
}

std::unique_ptr<grpc::ClientContext> Caller::StreamContext() const {
  std::unique_ptr<grpc::ClientContext> context = client_.NewContext();
  context->set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(2));
  return context;
}

Watcher::Watcher(const Caller& caller, std::string_view request)
    : context_(caller.StreamContext()),
      reader_(caller.stub().Watch(context_.get(), Parse<v1::WatchRequest>(request))) {}

v1::WatchResponse Watcher::Next() {
  v1::WatchResponse response;
  if (!reader_->Read(&response)) return {};
  if (!response.cursor().empty()) cursor_ = response.cursor();
  return response;
}

std::vector<v1::Event> Watcher::Until(absl::FunctionRef<bool(const v1::Event&)> is_last) {
  std::vector<v1::Event> events;
  for (bool done = false; !done;) {
    const v1::WatchResponse response = Next();
    CHECK(!response.world().empty()) << "the stream ended: " << Finish();
    CHECK(!response.has_snapshot()) << response;
    for (const v1::Event& event : response.events()) done |= is_last(events.emplace_back(event));
  }
  return events;
}

std::vector<v1::Event> Watcher::UntilCompletionOf(const v1::Outcome& outcome) {
  return Until([&](const v1::Event& event) {
    return event.has_completion() && event.request_id() == outcome.request_id();
  });
}

absl::Status Watcher::Finish() {
  while (!Next().world().empty()) {
  }
  return client::FromGrpc(reader_->Finish());
}

}  // namespace arbiter::test
