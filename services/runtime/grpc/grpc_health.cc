#include "services/runtime/grpc/grpc_health.h"

#include <memory>
#include <utility>

#include "google/protobuf/wrappers.pb.h"
#include "services/runtime/grpc/server_stream.h"

namespace arbiter {
namespace {

// Each health message has one field, and has the same wire format as these wrappers.
using Request = google::protobuf::StringValue;
using Response = google::protobuf::Int32Value;

constexpr int kServing = 1;
constexpr int kNotServing = 2;
constexpr int kServiceUnknown = 3;
constexpr size_t kMaxRequestBytes = 1024;
constexpr std::chrono::seconds kTimeToAsk(10);

}  // namespace

class GrpcHealth::Call final : public ServerStream<Response> {
 public:
  Call(grpc::CallbackServerContext& context, OpenStreams& streams, GrpcHealth& health, bool watches)
      : ServerStream(context, streams), health_(health), watches_(watches) {}

  void Tell(int status) {
    auto response = std::make_shared<Response>();
    response->set_value(status);
    Write(std::move(response), 1);
  }
  void TellHealth() { Tell(health_.serving_ ? kServing : kNotServing); }

 private:
  void Begin() override { ReadOnly(request_, kMaxRequestBytes, kTimeToAsk); }

  void OnRead(const absl::Status& status) override {
    const bool is_known = request_.value().empty() || request_.value() == health_.subject_;
    if (!status.ok()) {
      Close(status);
    } else if (is_known) {
      TellHealth();
      watches_ ? void(health_.watchers_.insert(this)) : Close(absl::OkStatus());
    } else {
      watches_ ? Tell(kServiceUnknown) : Close(absl::NotFoundError("there is no such service"));
    }
  }

  void Drain() override {
    if (watches_) Close(absl::UnavailableError("this service is stopping"));
  }
  void OnClosed() override { health_.watchers_.erase(this); }

  GrpcHealth& health_;
  const bool watches_;
  Request request_;
};

GrpcHealth::GrpcHealth(std::string service, OpenStreams& streams)
    : GrpcMethods("grpc.health.v1.Health"), subject_(std::move(service)) {
  for (const bool watches : {false, true}) {
    Add<Response>(watches ? "Watch" : "Check",
                  [this, &streams, watches](grpc::CallbackServerContext* context) {
                    return Call::Open<Call>(*context, streams, *this, watches);
                  });
  }
}

void GrpcHealth::SetServing(bool serving) {
  if (std::exchange(serving_, serving) == serving) return;
  for (Call* watcher : watchers_) watcher->TellHealth();
}

}  // namespace arbiter
