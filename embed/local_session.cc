#include "embed/local_session.h"

#include <chrono>
#include <optional>
#include <utility>

#include "arbiter/v1/service.writer.h"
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

void LocalSession::Serve(std::string_view message, google::protobuf::Arena& arena) {
  waiting_bytes_ -= message.size() + kMessageOverhead;
  if (ended_) return;
  auto& request = *google::protobuf::Arena::Create<v1::SessionRequest>(&arena);
  const absl::Status parsed = gateway::ParseMessage(format_, message, request);
  parsed.ok() ? session_->OnRequest(request) : session_->OnUnreadable(request.id(), parsed);
}

bool LocalSession::TakeMessage(std::string& message) {
  const std::optional<std::string_view> next = unsent_.Pop();
  if (next) message = *next;
  return next.has_value();
}

void LocalSession::Detach(const absl::Status& why) {
  if (session_ != nullptr) std::exchange(session_, nullptr)->End(why);
}

void LocalSession::Send(v1::SessionResponse response) {
  unsent_.Push(gateway::EncodeMessage(format_, std::move(response)));
}

void LocalSession::Send(uint32_t id, const gateway::Update& update) {
  if (format_ == gateway::WireFormat::kJson) {
    unsent_.Push(gateway::EncodeMessage(format_, id, update));
    return;
  }
  const auto out = unsent_.Push<v1::SessionResponse>();
  out.set_id(id);
  update.Write(out.watch());
}

void LocalSession::SendExecuted(uint32_t id, std::string_view execute) {
  if (format_ == gateway::WireFormat::kJson) {
    Send(gateway::ExecutedResponse(id, execute));
    return;
  }
  const auto out = unsent_.Push<v1::SessionResponse>();
  out.set_id(id);
  out.execute().Merge(execute);
}

void LocalSession::End(const absl::Status& status, bool abruptly) {
  ended_ = true;
  if (abruptly) unsent_.Clear();
  v1::SessionResponse last;
  *last.mutable_error() = ToError(status);
  if (!status.ok()) Send(std::move(last));
}

}  // namespace arbiter::embed
