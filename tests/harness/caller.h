// A game server, as tests play it: the public API, with requests in text format.

#ifndef ARBITER_TESTS_HARNESS_CALLER_H_
#define ARBITER_TESTS_HARNESS_CALLER_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "clients/cpp/client.h"
#include "common/testing/protos.h"

namespace arbiter::test {

using Stub = client::Client::Stub;

class Caller {
 public:
  Caller(const std::string& address, const std::string& token) : client_(address, token) {}

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                std::string_view text) const {
    return client_.Call(method, Parse<Request>(text));
  }

  absl::StatusOr<v1::Outcome> Execute(std::string_view world, std::string_view command,
                                      std::string_view key = "") const;
  // The formula must have a number for its value.
  double Number(std::string_view world, std::string_view formula) const;

  // Publishes the arena, and creates a world with `hero`, who has the hammer, and `orc`, 200 away.
  void CreateArena(std::string_view world, v1::Clock clock) const;

  // A context for a stream, with a deadline so that a broken test ends.
  std::unique_ptr<grpc::ClientContext> StreamContext() const;
  Stub& stub() const { return client_.stub(); }

 private:
  client::Client client_;
};

inline constexpr std::string_view kSkill = "activate { entity: 'hero' ability: 'Skill' }";

class Watcher {
 public:
  // Takes a WatchRequest.
  Watcher(const Caller& caller, std::string_view request);

  // An empty message once the stream has ended.
  v1::WatchResponse Next();
  // Reads until an event passes `is_last`, and to the end of its message.
  std::vector<v1::Event> Until(absl::FunctionRef<bool(const v1::Event&)> is_last);
  std::vector<v1::Event> UntilCompletionOf(const v1::Outcome& outcome);
  // Reads to the end of the stream.
  absl::Status Finish();

  const std::string& cursor() const { return cursor_; }

 private:
  std::unique_ptr<grpc::ClientContext> context_;
  std::unique_ptr<grpc::ClientReader<v1::WatchResponse>> reader_;
  std::string cursor_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_CALLER_H_
