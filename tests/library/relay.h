// Serves the calls that a scenario makes, by gRPC, and passes them on over any session. It keeps
// the events of every world that is created through it.

#ifndef ARBITER_TESTS_LIBRARY_RELAY_H_
#define ARBITER_TESTS_LIBRARY_RELAY_H_

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "arbiter/v1/service.grpc.pb.h"
#include "clients/cpp/transport.h"
#include "grpcpp/server.h"

namespace arbiter::test {

class Relay final : private v1::ArbiterService::Service {
 public:
  Relay(const client::Dialer& dial, const std::string& token);
  ~Relay() override { server_->Shutdown(); }

  const std::string& address() const { return address_; }
  // Waits for the worlds so far to be deleted, and gives each one's events. Those of the deletion
  // are left out, since it cancels requests in the order of their random IDs.
  std::vector<std::vector<v1::Event>> TakeEvents();

 private:
  using Context = grpc::ServerContext;

  grpc::Status PublishPack(Context*, const v1::PublishPackRequest* in,
                           v1::PublishPackResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status CreateWorld(Context*, const v1::CreateWorldRequest* in,
                           v1::CreateWorldResponse* out) override;
  grpc::Status GetWorld(Context*, const v1::GetWorldRequest* in,
                        v1::GetWorldResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status DeleteWorld(Context*, const v1::DeleteWorldRequest* in,
                           v1::DeleteWorldResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status UpgradeWorld(Context*, const v1::UpgradeWorldRequest* in,
                            v1::UpgradeWorldResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status Execute(Context*, const v1::ExecuteRequest* in, v1::ExecuteResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status GetRequest(Context*, const v1::GetRequestRequest* in,
                          v1::GetRequestResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status Evaluate(Context*, const v1::EvaluateRequest* in,
                        v1::EvaluateResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status CanActivate(Context*, const v1::CanActivateRequest* in,
                           v1::CanActivateResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status GetTooltips(Context*, const v1::GetTooltipsRequest* in,
                           v1::GetTooltipsResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status ExplainAttribute(Context*, const v1::ExplainAttributeRequest* in,
                                v1::ExplainAttributeResponse* out) override {
    return Forward(*in, *out);
  }
  grpc::Status Watch(Context* context, const v1::WatchRequest* in,
                     grpc::ServerWriter<v1::WatchResponse>* out) override;

  grpc::Status Forward(const google::protobuf::Message& in, google::protobuf::Message& out);
  // Returns the call's ID.
  uint32_t Send(const google::protobuf::Message& call);
  // Waits for the call's next reply, unless `context` is cancelled first.
  v1::SessionResponse Next(uint32_t id, const Context* context = nullptr);

  std::mutex mutex_;
  std::unique_ptr<client::Transport> transport_;
  std::map<uint32_t, std::deque<v1::SessionResponse>> replies_;
  uint32_t last_id_ = 0;
  std::vector<uint32_t> watches_;
  std::string address_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_LIBRARY_RELAY_H_
