#include "embed/backend.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "embed/save_file.h"
#include "engine/host/sealed_file.h"

namespace arbiter::embed {
namespace {

absl::Status CheckWorlds(const internal::SavedStore& saved, Services& services) {
  for (const auto& [id, world] : saved.worlds()) {
    v1::GetWorldRequest request;
    request.set_world(id);
    const absl::Status status = services.Call<v1::GetWorldResponse>(request).status();
    if (!status.ok() && !absl::IsNotFound(status)) {
      return absl::InvalidArgumentError(
          absl::StrCat("save: the world ", Quoted(id), " does not load: ", status.message()));
    }
  }
  return absl::OkStatus();
}

}  // namespace

Backend::Backend(Micros now) : given_(now), services_(std::make_unique<Services>(now, nullptr)) {}

absl::Status Backend::Publish(std::string_view bundle) {
  ABSL_ASSIGN_OR_RETURN(const std::string_view body, engine::Unseal(engine::kBundleFile, bundle));
  v1::PublishPackRequest request;
  if (!request.ParseFromString(body)) return absl::InvalidArgumentError("bundle: is damaged");
  return services_->Call<v1::PublishPackResponse>(request).status();
}

absl::Status Backend::Tick(Micros now, Micros budget) {
  if (!IsUsableTime(now))
    return absl::InvalidArgumentError(
        "now_us: must be in microseconds since 1970, from 1971 to 2200");
  if (budget < Micros(0)) return absl::InvalidArgumentError("budget_us: cannot be negative");
  // While the services' clock is ahead of the game's, it goes on at the same pace. A jump forward
  // is taken to put the game's clock right again, so that it is not counted twice.
  constexpr Micros kLongestStep = std::chrono::minutes(1);
  TickExecutor& executor = services_->executor();
  const Micros step = std::clamp(now - std::exchange(given_, now), Micros(0), kLongestStep);
  if (const Micros next = std::max(now, executor.Now() + step); IsUsableTime(next))
    executor.AdvanceTo(next);
  if (!senders_.empty()) executor.Post([this] { ServeInbox(); });
  executor.Run(budget);
  return absl::OkStatus();
}

// Commands that are served together share their world's turn, and its commit.
void Backend::ServeInbox() {
  alignas(std::max_align_t) std::array<char, 4096> block;  // NOLINT(*-member-init)
  for (const std::shared_ptr<LocalSession>& sender : senders_) {
    google::protobuf::Arena arena(block.data(), block.size());
    sender->Serve(inbox_.Pop().value_or(""), arena);
  }
  senders_.clear();
}

uint64_t Backend::Open(auth::Caller caller, gateway::WireFormat format) {
  sessions_[++last_session_] =
      std::make_shared<LocalSession>(services_->gateway(), std::move(caller), format);
  return last_session_;
}

LocalSession* Backend::Find(uint64_t session) const {
  const auto found = sessions_.find(session);
  return found == sessions_.end() ? nullptr : found->second.get();
}

absl::Status Backend::Send(uint64_t session, std::string_view message) {
  const std::shared_ptr<LocalSession>& sender = sessions_.at(session);
  ABSL_RETURN_IF_ERROR(sender->Reserve(message.size()));
  if (sender->ended()) return absl::OkStatus();
  inbox_.Push(message);
  senders_.push_back(sender);
  return absl::OkStatus();
}

absl::StatusOr<std::string> Backend::Save() const { return WriteSave(services_->data().Save()); }

absl::Status Backend::Load(std::string_view save) {
  ABSL_ASSIGN_OR_RETURN(const internal::SavedStore saved, ReadSave(save));
  // Its worlds are checked as of the save, so that catching up is left to the ticks.
  auto loaded = std::make_unique<Services>(Micros(saved.saved_at_us()), &saved);
  loaded->data().AdoptPacks(services_->data());
  ABSL_RETURN_IF_ERROR(CheckWorlds(saved, *loaded));

  inbox_.Clear();
  senders_.clear();
  for (const auto& [id, session] : sessions_)
    session->Detach(absl::UnavailableError("a save has been loaded; connect again"));
  services_ = std::move(loaded);
  return absl::OkStatus();
}

}  // namespace arbiter::embed
