#include "clients/cpp/local/local_backend.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "embed/arbiter.h"

namespace arbiter::client {
namespace {

int64_t NowUs() {
  using std::chrono::microseconds;
  return std::chrono::floor<microseconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

absl::Status StatusOf(const ArbiterBackend* backend, ArbiterStatus code) {
  if (code == ARBITER_ENDED) return absl::UnavailableError("the backend ended the session");
  if (code == ARBITER_OK || code == ARBITER_EMPTY) return absl::OkStatus();
  return {static_cast<absl::StatusCode>(code), arbiter_error(backend)};
}

class LocalTransport final : public Transport {
 public:
  LocalTransport(std::shared_ptr<ArbiterBackend> backend, const LocalCaller& caller)
      : backend_(std::move(backend)) {
    std::vector<const char*> worlds;
    worlds.reserve(caller.worlds.size());
    for (const std::string& world : caller.worlds) worlds.push_back(world.c_str());
    const ArbiterCaller who{caller.role.c_str(), caller.subject.c_str(), worlds.data(),
                            worlds.size(),
                            caller.interest.empty() ? nullptr : caller.interest.c_str()};
    // It ends the connection for good, as a faulty token does.
    if (arbiter_open(backend_.get(), &who, ARBITER_BINARY, &session_) != ARBITER_OK)
      ended_ = absl::UnauthenticatedError(arbiter_error(backend_.get()));
  }
  ~LocalTransport() override { arbiter_close(backend_.get(), session_); }
  LocalTransport(const LocalTransport&) = delete;
  LocalTransport& operator=(const LocalTransport&) = delete;

  void Send(const std::string& message) override {
    has_sent_ = true;
    if (ended_.ok()) Note(arbiter_send(backend_.get(), session_, message.data(), message.size()));
  }

  absl::Status Receive(std::deque<std::string>& messages) override {
    has_sent_ = false;
    Note(arbiter_tick(backend_.get(), NowUs(), 0));
    const void* bytes = nullptr;
    size_t size = 0;
    while (Note(arbiter_receive(backend_.get(), session_, &bytes, &size)))
      messages.emplace_back(static_cast<const char*>(bytes), size);
    return ended_;
  }

  void Wait(Duration limit) override {
    if (!has_sent_) Transport::Wait(limit);
  }

 private:
  bool Note(ArbiterStatus code) {
    if (code != ARBITER_OK) ended_.Update(StatusOf(backend_.get(), code));
    return code == ARBITER_OK;
  }

  const std::shared_ptr<ArbiterBackend> backend_;
  ArbiterSession session_ = 0;
  absl::Status ended_;
  bool has_sent_ = false;
};

}  // namespace

absl::StatusOr<LocalBackend> LocalBackend::Create(std::string_view bundle) {
  LocalBackend local({arbiter_create(NowUs()), arbiter_destroy});
  if (local.backend_ == nullptr)
    return absl::FailedPreconditionError(
        "there is no memory, or the date is not from 1971 to 2200");
  if (absl::Status published = local.Publish(bundle); !published.ok()) return published;
  return local;
}

absl::Status LocalBackend::Publish(std::string_view bundle) const {
  return StatusOf(backend_.get(), arbiter_publish(backend_.get(), bundle.data(), bundle.size()));
}

absl::StatusOr<std::string> LocalBackend::Save() const {
  size_t size = 0;
  std::string save;
  ArbiterStatus code = arbiter_save(backend_.get(), nullptr, 0, &size);
  if (code == ARBITER_TOO_SMALL) {
    save.resize(size);
    code = arbiter_save(backend_.get(), save.data(), save.size(), &size);
  }
  if (code != ARBITER_OK) return StatusOf(backend_.get(), code);
  return save;
}

absl::Status LocalBackend::Load(std::string_view save) const {
  return StatusOf(backend_.get(), arbiter_load(backend_.get(), save.data(), save.size()));
}

Connection LocalBackend::Connect(LocalCaller caller, Options options) const {
  options.token = [] { return "unread"; };
  return {std::move(options), Dial(std::move(caller))};
}

Dialer LocalBackend::Dial(LocalCaller caller) const {
  return [backend = backend_, caller = std::move(caller)] {
    return std::make_unique<LocalTransport>(backend, caller);
  };
}

}  // namespace arbiter::client
