#include "tests/simulation/session_link.h"

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "services/auth/jwt/token_authenticator.h"
#include "tests/faults/game.h"

namespace arbiter::test {
namespace {

// Shared by every run, since signing tokens would be much of a run's time.
struct Keys {
  std::string BearerOf(auth::Role role) const {
    return "Bearer " + key.Sign({role, std::string(Game::kPlayer),
                                 role == auth::Role::kPlayer
                                     ? std::make_shared<const std::vector<std::string>>(1, "*")
                                     : nullptr},
                                std::chrono::hours(24));
  }

  auth::Key key = auth::Key::FromSecret("a key for the simulation, and for nothing else").value();
  metrics::Registry registry;
  auth::TokenAuthenticator authenticator{key, registry, gateway::kLog, [](std::string_view) {}};
  std::string player = BearerOf(auth::Role::kPlayer);
  std::string admin = BearerOf(auth::Role::kAdmin);
};

const Keys& TheKeys() {
  static const absl::NoDestructor<Keys> keys;
  return *keys;
}

}  // namespace

SessionLink::SessionLink(Deployment::GatewayPod& pod, auth::Role role, OnResponse on_response)
    : pod_(pod),
      on_response_(std::move(on_response)),
      session_(std::make_shared<gateway::Session>(pod.gateway(), TheKeys().authenticator,
                                                  static_cast<Link&>(*this), "simulation")) {
  session_->Begin(role == auth::Role::kPlayer ? TheKeys().player : TheKeys().admin,
                  /*header_required=*/true);
}

void SessionLink::Write(v1::SessionRequest request) {
  pod_.process.Post([weak = std::weak_ptr(session_), request = std::move(request)] {
    if (const std::shared_ptr<gateway::Session> session = weak.lock()) session->OnRequest(request);
  });
}

void SessionLink::Send(uint32_t id, const gateway::Update& update) {
  v1::SessionResponse response;
  response.set_id(id);
  *response.mutable_watch() = update.Decode();
  on_response_(response);
}

}  // namespace arbiter::test
