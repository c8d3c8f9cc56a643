#include "tests/library/relay.h"

#include <chrono>
#include <thread>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/server_builder.h"

namespace arbiter::test {
namespace {

using google::protobuf::Message;

// The field of a session's message that has this type.
Message& FieldFor(const Message& part, Message& whole) {
  const google::protobuf::Descriptor& fields = *whole.GetDescriptor();
  int index = 0;
  while (fields.field(index)->message_type() != part.GetDescriptor()) ++index;
  return *whole.GetReflection()->MutableMessage(&whole, fields.field(index));
}

grpc::Status ErrorIn(const v1::SessionResponse& reply) {
  return {static_cast<grpc::StatusCode>(reply.error().code()), reply.error().message()};
}

}  // namespace

Relay::Relay(const client::Dialer& dial, const std::string& token) : transport_(dial()) {
  v1::Authenticate authenticate;
  authenticate.set_token(token);
  CHECK(Next(Send(authenticate)).has_authenticate());
  int port = 0;
  server_ = grpc::ServerBuilder()
                .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
                .RegisterService(this)
                .BuildAndStart();
  address_ = absl::StrCat("127.0.0.1:", port);
}

std::vector<std::vector<v1::Event>> Relay::TakeEvents() {
  std::vector<std::vector<v1::Event>> worlds;
  for (const uint32_t id : std::exchange(watches_, {})) {
    std::vector<v1::Event>& events = worlds.emplace_back();
    for (v1::SessionResponse reply = Next(id); reply.has_watch(); reply = Next(id)) {
      const auto& more = reply.watch().events();
      if (more.empty() || !more.rbegin()->has_world_deleted())
        events.insert(events.end(), more.begin(), more.end());
    }
  }
  return worlds;
}

grpc::Status Relay::CreateWorld(Context*, const v1::CreateWorldRequest* in,
                                v1::CreateWorldResponse* out) {
  if (grpc::Status created = Forward(*in, *out); !created.ok()) return created;
  v1::WatchRequest watch;
  watch.add_worlds(in->world());
  watches_.push_back(Send(watch));
  CHECK(Next(watches_.back()).watch().has_snapshot());
  return grpc::Status::OK;
}

grpc::Status Relay::Watch(Context* context, const v1::WatchRequest* in,
                          grpc::ServerWriter<v1::WatchResponse>* out) {
  v1::Unwatch unwatch;
  unwatch.set_id(Send(*in));
  v1::SessionResponse reply;
  while ((reply = Next(unwatch.id(), context)).has_watch()) out->Write(reply.watch());
  Send(unwatch);
  return ErrorIn(reply);
}

grpc::Status Relay::Forward(const Message& in, Message& out) {
  v1::SessionResponse reply = Next(Send(in));
  if (!reply.has_error()) out.CopyFrom(FieldFor(out, reply));
  return ErrorIn(reply);
}

uint32_t Relay::Send(const Message& call) {
  const std::scoped_lock lock(mutex_);
  v1::SessionRequest request;
  request.set_id(++last_id_);
  FieldFor(call, request).CopyFrom(call);
  transport_->Send(request.SerializeAsString());
  return last_id_;
}

v1::SessionResponse Relay::Next(uint32_t id, const Context* context) {
  for (; context == nullptr || !context->IsCancelled();
       std::this_thread::sleep_for(std::chrono::microseconds(100))) {
    const std::scoped_lock lock(mutex_);
    std::deque<std::string> messages;
    CHECK_OK(transport_->Receive(messages));
    for (const std::string& message : messages) {
      v1::SessionResponse reply;
      CHECK(reply.ParseFromString(message));
      replies_[reply.id()].push_back(reply);
    }
    if (std::deque<v1::SessionResponse>& waiting = replies_[id]; !waiting.empty()) {
      v1::SessionResponse reply = std::move(waiting.front());
      waiting.pop_front();
      return reply;
    }
  }
  return {};
}

}  // namespace arbiter::test
