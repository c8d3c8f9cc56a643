#include "embed/local_session.h"

#include <chrono>
#include <utility>

#include "protocol/errors.h"

namespace arbiter::embed {
namespace {

constexpr size_t kMostWaitingOfAPlayer = size_t{1} << 20U;
constexpr size_t kMostWaiting = size_t{64} << 20U;
// What a message takes beside its bytes, so that empty ones are bounded too.
constexpr size_t kMessageOverhead = 64;

}  // namespace

LocalSession::LocalSession(gateway::Gateway& gateway, auth::Caller caller,
                           gateway::WireFormat format)
    : caller_(std::move(caller)),
      format_(format),
      session_(std::make_shared<gateway::Session>(gateway, static_cast<Authenticator&>(*this),
                                                  static_cast<Link&>(*this), "library")) {
  caller_.expires_at = std::chrono::system_clock::now() + std::chrono::years(50);
  session_->Begin("", /*header_required=*/true);
}

absl::Status LocalSession::Reserve(size_t bytes) {
  if (!ended_ && bytes > session_->max_message_bytes()) session_->End(session_->TooLarge());
  if (ended_) return absl::OkStatus();
  if (waiting_bytes_ >=
      (caller_.role == auth::Role::kPlayer ? kMostWaitingOfAPlayer : kMostWaiting))
    return absl::ResourceExhaustedError("session: has too much waiting for the next tick");
  waiting_bytes_ += bytes + kMessageOverhead;
  return absl::OkStatus();
}

void LocalSession::Serve(std::string_view message) {
  waiting_bytes_ -= message.size() + kMessageOverhead;
  if (ended_) return;
  const gateway::ParsedRequest parsed = gateway::ParseMessage(format_, message);
  parsed.status.ok() ? session_->OnRequest(parsed.request)
                     : session_->OnUnreadable(parsed.request.id(), parsed.status);
}

std::optional<std::string> LocalSession::TakeMessage() {
  if (unsent_.empty()) return std::nullopt;
  std::string message = std::move(unsent_.front());
  unsent_.pop_front();
  unsent_bytes_ -= message.size();
  return message;
}

void LocalSession::Detach(const absl::Status& why) {
  if (session_ != nullptr) std::exchange(session_, nullptr)->End(why);
}

void LocalSession::Send(v1::SessionResponse response) {
  Queue(gateway::EncodeMessage(format_, std::move(response)));
}

void LocalSession::Send(uint32_t id, const gateway::Update& update) {
  Queue(gateway::EncodeMessage(format_, id, update));
}

void LocalSession::End(const absl::Status& status, bool abruptly) {
  ended_ = true;
  if (abruptly) {
    unsent_.clear();
    unsent_bytes_ = 0;
  }
  v1::SessionResponse last;
  *last.mutable_error() = ToError(status);
  if (!status.ok()) Send(std::move(last));
}

void LocalSession::Queue(std::string message) {
  unsent_bytes_ += message.size();
  unsent_.push_back(std::move(message));
}

}  // namespace arbiter::embed
