// What a caller can make a service hold before it has shown a token, or by being slow, and what it
// is told of a message that cannot be read.

#include <sys/resource.h>

#include <chrono>
#include <filesystem>
#include <future>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/grpcpp.h"
#include "gtest/gtest.h"
#include "services/auth/jwt/tokens.h"
#include "services/testing/statuses.h"
#include "tests/harness/caller.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

using absl::StatusCode;

constexpr size_t kLarge = size_t{30} << 20U;
constexpr std::string_view kMalformed = "\x0a\x7f cut short";
constexpr std::string_view kCheck = "/grpc.health.v1.Health/Check";
constexpr std::string_view kResolve = "/arbiter.internal.ResolverService/Resolve";

std::string Api(std::string_view method) {
  return absl::StrCat("/arbiter.v1.ArbiterService/", method);
}

// Each has a connection of its own.
std::shared_ptr<grpc::Channel> NewChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

// A call of any kind, whose messages are bytes. It never says that it has sent its last.
class RawCall {
 public:
  RawCall(const std::shared_ptr<grpc::Channel>& channel, std::string_view method,
          const std::string& token = "")
      : method_(method), stub_(channel) {
    if (!token.empty()) context_.AddMetadata("authorization", "Bearer " + token);
    call_ = stub_.PrepareCall(&context_, method_, &queue_);
    call_->StartCall(this);
    Await();
  }

  void Send(std::string_view bytes) {
    const grpc::Slice slice(bytes.data(), bytes.size());
    call_->Write(grpc::ByteBuffer(&slice, 1), this);
    Await();
  }

  // Nothing once the call has ended.
  std::optional<std::string> Next() {
    grpc::ByteBuffer buffer;
    grpc::Slice slice;
    call_->Read(&buffer, this);
    if (!Await() || !buffer.DumpToSingleSlice(&slice).ok()) return std::nullopt;
    return std::string(slice.begin(), slice.end());
  }

  absl::Status Finish() {
    while (Next()) {
    }
    grpc::Status status;
    call_->Finish(&status, this);
    Await();
    return client::FromGrpc(status);
  }

 private:
  bool Await() {
    void* tag = nullptr;
    bool ok = false;
    return queue_.Next(&tag, &ok) && ok;
  }

  const std::string method_;
  grpc::GenericStub stub_;
  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call_;
};

class ListenersTest : public testing::Test {
 protected:
  absl::Status Answer(std::string_view method, const std::string& token, std::string_view bytes) {
    RawCall call(NewChannel(method == kResolve ? resolver_.address() : gateway_.address()), method,
                 token);
    call.Send(bytes);
    return call.Finish();
  }

  RedisServer redis_;
  Service resolver_ = Service::Resolver(redis_);
  Service gateway_ = Service::Gateway(redis_, resolver_.address());
  const std::string admin_ = Token("admin");
};

TEST_F(ListenersTest, ABadTokenIsRefusedWithoutWaitingForARequest) {
  const auto& api = *v1::ExecuteRequest::descriptor()->file()->FindServiceByName("ArbiterService");
  for (int i = 0; i < api.method_count(); ++i) {
    EXPECT_THAT(
        RawCall(NewChannel(gateway_.address()), Api(api.method(i)->name()), "junk").Finish(),
        FailsWith(StatusCode::kUnauthenticated, "JWT"))
        << api.method(i)->name();
  }
  EXPECT_THAT(RawCall(NewChannel(resolver_.address()), kResolve).Finish(),
              FailsWith(StatusCode::kUnauthenticated, "authorization"));
  EXPECT_THAT(Answer(Api("PublishPack"), "", std::string(kLarge, 'x')),
              FailsWith(StatusCode::kUnauthenticated, "authorization"));
}

// Had a message been read whole, the error would be about its form or its size.
TEST_F(ListenersTest, ACallThatNeedsNoTokenCannotSendALargeMessage) {
  const std::string large(kLarge, 'x');
  std::vector<std::future<absl::Status>> calls;
  for (const Service* service : {&gateway_, &resolver_}) {
    std::vector<std::string> methods = {
        std::string(kCheck), "/grpc.health.v1.Health/Watch",
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"};
    if (service == &gateway_) methods.push_back(Api("Session"));
    for (const std::string& method : methods) {
      calls.push_back(std::async(std::launch::async, [&large, service, method] {
        RawCall call(NewChannel(service->address()), method);
        call.Send(large);
        return call.Finish();
      }));
    }
  }
  for (auto& call : calls) EXPECT_EQ(call.get().code(), StatusCode::kUnavailable);
  for (const Service* service : {&gateway_, &resolver_}) {
    const double bytes = service->Metric("process_resident_memory_bytes");
    EXPECT_GT(bytes, 0);
    EXPECT_LT(bytes, 4.0 * kLarge);
  }
}

TEST_F(ListenersTest, AValidTokenLetsALargeMessageFollowAtOnce) {
  v1::SessionRequest authenticate;
  authenticate.set_id(1);
  authenticate.mutable_authenticate()->set_token(admin_);
  v1::SessionRequest large;
  large.set_id(2);
  large.mutable_get_world()->set_world(std::string(kLarge, 'x'));
  RawCall session(NewChannel(gateway_.address()), Api("Session"));
  session.Send(authenticate.SerializeAsString());
  session.Send(large.SerializeAsString());
  ASSERT_TRUE(session.Next());
  v1::SessionResponse reply;
  ASSERT_TRUE(reply.ParseFromString(session.Next().value()));
  EXPECT_THAT(reply.error().message(), testing::StartsWith("world"));
  EXPECT_THAT(Answer(Api("GetWorld"), admin_, large.get_world().SerializeAsString()),
              FailsWith(StatusCode::kInvalidArgument, "world"));
}

// A token lifts the limit for its own connection, which is found by the peer's address.
TEST_F(ListenersTest, AValidTokenLetsALargeMessageFollowOverIpv6) {
  if (!std::filesystem::exists("/proc/net/if_inet6") ||
      !absl::StrContains(ReadFile("/proc/net/if_inet6"), "00000000000000000000000000000001"))
    GTEST_SKIP() << "this machine has no ::1";
  v1::GetWorldRequest large;
  large.set_world(std::string(kLarge, 'x'));
  // On the second, peers have the addresses that IPv4 callers of a dual-stack listener do.
  for (const char* address : {"[::1]:0", "[::ffff:127.0.0.1]:0"}) {
    const Service gateway = Service::Gateway(redis_, resolver_.address(), {"--listen", address});
    RawCall call(NewChannel(gateway.address()), Api("GetWorld"), admin_);
    call.Send(large.SerializeAsString());
    EXPECT_THAT(call.Finish(), FailsWith(StatusCode::kInvalidArgument, "world")) << address;
  }
}

TEST_F(ListenersTest, OldConnectionsWithoutATokenMakeRoomForNewOnes) {
  const auto watch_health = [](const std::shared_ptr<grpc::Channel>& channel) {
    auto call = std::make_unique<RawCall>(channel, "/grpc.health.v1.Health/Watch");
    call->Send("");
    EXPECT_EQ(call->Next(), "\x08\x01");
    return call;
  };
  RawCall known(NewChannel(gateway_.address()), Api("ExecuteBatches"), admin_);
  known.Send("");
  ASSERT_TRUE(known.Next());
  std::vector<std::unique_ptr<RawCall>> calls;
  for (int connection = 0; connection < 9; ++connection) {
    const auto channel = NewChannel(gateway_.address());
    for (int i = 0; i < 500; ++i) calls.push_back(watch_health(channel));
  }
  EXPECT_EQ(calls.front()->Finish().code(), StatusCode::kUnavailable);
  known.Send("");
  EXPECT_TRUE(known.Next());
}

TEST_F(ListenersTest, AProberOfHealthKeepsItsConnection) {
  const auto channel = NewChannel(gateway_.address());
  const std::string name = "\x0a\xe8\x07" + std::string(1000, 'x');
  for (int i = 0; i < 600; ++i) {
    RawCall call(channel, kCheck);
    call.Send(name);
    ASSERT_THAT(call.Finish(), FailsWith(StatusCode::kNotFound, "no such service"));
  }
}

TEST_F(ListenersTest, ARequestThatNeverComesEndsItsCall) {
  const auto channel = NewChannel(gateway_.address());
  const std::string player = PlayerToken("ann");
  RawCall unary(channel, Api("Execute"), player);
  RawCall watch(channel, Api("Watch"), player);
  RawCall health(channel, kCheck);
  for (RawCall* call : {&unary, &watch, &health})
    EXPECT_THAT(call->Finish(), FailsWith(StatusCode::kDeadlineExceeded, "did not arrive"));
}

TEST_F(ListenersTest, AMessageThatCannotBeReadEndsAnyCallWithAnError) {
  for (const char* method : {"Execute", "ExecuteBatches", "Session", "Watch"}) {
    EXPECT_THAT(Answer(Api(method), admin_, kMalformed),
                FailsWith(StatusCode::kInvalidArgument,
                          absl::StrCat("cannot be parsed as arbiter.v1.", method, "Request")));
    EXPECT_EQ(Answer(Api(method), admin_, std::string(size_t{33} << 20U, 'x')).code(),
              StatusCode::kResourceExhausted);
  }
  const std::string player = PlayerToken("ann");
  for (const char* method : {"Execute", "Session", "Watch"}) {
    EXPECT_THAT(Answer(Api(method), player, std::string(70'000, 'x')),
                FailsWith(StatusCode::kInvalidArgument, "limit of 65536"));
  }
  const std::string gateway =
      auth::Key::FromSecret(kSecret)->Sign({auth::Role::kGateway, "g"}, std::chrono::hours(1));
  EXPECT_THAT(Answer(kResolve, gateway, kMalformed),
              FailsWith(StatusCode::kInvalidArgument, "cannot be parsed"));
}

TEST_F(ListenersTest, TheBatchesBeforeOneThatCannotBeReadAreAnswered) {
  const std::string batch =
      Parse<v1::ExecuteBatchesRequest>("requests { world: 'w' command { spawn { entity: 'a' } } }")
          .SerializeAsString();
  RawCall call(NewChannel(gateway_.address()), Api("ExecuteBatches"), admin_);
  for (const std::string_view message : {std::string_view(batch), kMalformed, {batch}})
    call.Send(message);
  EXPECT_TRUE(call.Next());
  EXPECT_FALSE(call.Next());
  EXPECT_THAT(call.Finish(), FailsWith(StatusCode::kInvalidArgument, "cannot be parsed"));
}

TEST_F(ListenersTest, OldWebSocketsWithoutATokenMakeRoomForNewOnes) {
  rlimit files{};
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &files), 0);
  files.rlim_cur = files.rlim_max;
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &files), 0);
  const std::string web = gateway_.web_address();
  const std::string ask = R"({"id": 1, "listWorlds": {}})";
  WebSocket known(web, Bearer(admin_));
  std::list<WebSocket> idle;
  for (int i = 0; i < 2100; ++i) idle.emplace_back(web);
  EXPECT_FALSE(idle.front().Next()) << "it was cut off before it was told that its time was up";
  EXPECT_TRUE(known.Ask(ask).has_list_worlds());
  EXPECT_TRUE(WebSocket(web, Bearer(admin_)).Ask(ask).has_list_worlds());
}

}  // namespace
}  // namespace arbiter::test
