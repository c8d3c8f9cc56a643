#include "services/gateway/calls/bans.h"

#include <chrono>
#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "arbiter/internal/storage.pb.h"
#include "common/names.h"
#include "engine/host/records.h"
#include "protocol/errors.h"

namespace arbiter::gateway {
namespace {

// A banned subject's sessions must end within 2 seconds.
constexpr Micros kBanPollInterval = std::chrono::milliseconds(500);
constexpr Micros kFirstReadInterval = std::chrono::milliseconds(10);
constexpr size_t kBansPerRead = 1000;

}  // namespace

Bans::Bans(Environment& env) : env_(env) {
  env_.executor.Post([this] { Poll(); });
}

absl::Status Bans::status() const {
  if (loaded_) return absl::OkStatus();
  return WithRetryHint(absl::UnavailableError("this gateway has not yet read the bans"),
                       kBanPollInterval);
}

absl::Status Bans::Check(auth::Role role, std::string_view subject) const {
  const auto found = role == auth::Role::kAdmin ? bans_.end() : bans_.find(subject);
  if (found == bans_.end()) return absl::OkStatus();
  const std::optional<v1::Ban>& ban = found->second[role == auth::Role::kPlayer ? 0 : 1];
  if (!IsInForce(ban)) return absl::OkStatus();
  env_.metrics.banned_calls.Increment();
  std::string message = absl::StrCat("the subject ", Quoted(subject), " is banned");
  if (ban->until_us() != 0) {
    absl::StrAppend(&message, " until ",
                    absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::FromUnixMicros(ban->until_us()),
                                     absl::UTCTimeZone()));
  }
  return absl::PermissionDeniedError(message);
}

void Bans::Listen(std::weak_ptr<const std::function<void()>> listener) {
  if (listeners_.size() == listeners_.capacity()) {
    std::erase_if(listeners_, [](const auto& each) { return each.expired(); });
    listeners_.reserve(2 * listeners_.size());
  }
  listeners_.push_back(std::move(listener));
}

void Bans::List(std::string after, size_t subjects,
                Callback<absl::StatusOr<v1::ListBansResponse>> done) {
  Refresh([this, after = std::move(after), subjects,
           done = std::move(done)](const absl::Status& read) mutable {
    v1::ListBansResponse page;
    for (auto entry = bans_.upper_bound(after); entry != bans_.end(); ++entry) {
      if (std::cmp_greater_equal(page.bans_size(), subjects)) {
        page.set_next_page_token(page.bans().rbegin()->subject());
        break;
      }
      for (const std::optional<v1::Ban>& ban : entry->second) {
        if (IsInForce(ban)) *page.add_bans() = *ban;
      }
    }
    std::move(done)(read.ok() ? absl::StatusOr<v1::ListBansResponse>(std::move(page)) : read);
  });
}

void Bans::Put(const v1::Ban& ban, bool lifted, Callback<absl::Status> done) {
  internal::StoredBan stored;
  stored.set_format(engine::kStoredFormat);
  *stored.mutable_ban() = ban;
  stored.set_lifted(lifted);
  env_.store.PutBan(absl::StrCat(ban.server() ? "server:" : "player:", ban.subject()),
                    stored.SerializeAsString(),
                    [this, done = std::move(done)](const absl::Status& put) mutable {
                      put.ok() ? Refresh(std::move(done)) : std::move(done)(put);
                    });
}

void Bans::Poll() {
  const auto again = [this](const absl::Status& read) {
    loaded_ |= read.ok();
    env_.executor.After(loaded_ ? kBanPollInterval : kFirstReadInterval, [this] { Poll(); });
  };
  const absl::Status reachable = env_.store.status();
  reachable.ok() ? Refresh(again) : again(reachable);
}

void Bans::Refresh(Callback<absl::Status> done) {
  env_.store.ReadBans(read_until_, kBansPerRead,
                      [this, done = std::move(done)](
                          const absl::StatusOr<std::vector<store::BanRecord>>& changes) mutable {
                        if (!changes.ok() || changes->empty()) {
                          std::move(done)(changes.status());
                          return;
                        }
                        for (const store::BanRecord& change : *changes) {
                          if (const absl::Status applied = Apply(change); !applied.ok())
                            kLog.WriteRateLimited(Level::kError, "ban does not load",
                                                  {{"error", applied.message()}});
                        }
                        Notify();
                        Refresh(std::move(done));
                      });
}

// Two reads can overlap, so a change can come twice.
absl::Status Bans::Apply(const store::BanRecord& change) {
  if (change.time <= read_until_) return absl::OkStatus();
  read_until_ = change.time;
  internal::StoredBan stored;
  ABSL_RETURN_IF_ERROR(engine::ParseRecord(change.record, stored));
  OfSubject& both = bans_[stored.ban().subject()];
  both[stored.ban().server() ? 1 : 0] =
      stored.lifted() ? std::nullopt : std::optional(stored.ban());
  if (!IsInForce(both[0]) && !IsInForce(both[1])) bans_.erase(stored.ban().subject());
  return absl::OkStatus();
}

void Bans::Notify() {
  for (const auto& weak : std::vector(listeners_)) {
    if (const auto listener = weak.lock()) (*listener)();
  }
}

bool Bans::IsInForce(const std::optional<v1::Ban>& ban) const {
  return ban && (ban->until_us() == 0 || Micros(ban->until_us()) > env_.store.Now());
}

}  // namespace arbiter::gateway
