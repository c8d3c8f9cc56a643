#include "bench/echo.h"

#include <filesystem>
#include <iostream>
#include <memory>

#include "grpcpp/grpcpp.h"

namespace arbiter::bench {
namespace {

class EchoService final : public v1::ArbiterService::CallbackService {
  grpc::ServerUnaryReactor* Execute(grpc::CallbackServerContext* context,
                                    const v1::ExecuteRequest* request,
                                    v1::ExecuteResponse* response) override {
    response->mutable_outcome()->set_request_id(request->key());
    response->mutable_outcome()->set_accepted(true);
    grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
    reactor->Finish(grpc::Status::OK);
    return reactor;
  }
};

}  // namespace

void ServeEcho() {
  EchoService service;
  int port = 0;
  const std::unique_ptr<grpc::Server> server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterService(&service)
          .BuildAndStart();
  std::cout << "127.0.0.1:" << port << "\n" << std::flush;
  server->Wait();
}

Echo::Echo()
    : process_({std::filesystem::read_symlink("/proc/self/exe"), "--echo"}),
      client_(process_.Await("(127.*)\n"), "none") {}

}  // namespace arbiter::bench
