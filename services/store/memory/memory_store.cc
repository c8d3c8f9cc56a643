#include "services/store/memory/memory_store.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"

namespace arbiter::store {

using Texts = std::vector<std::string>;

MemoryStore::MemoryStore(MemoryData& data, Executor& executor) : data_(data), executor_(executor) {
  data.Listen([this](const std::string& world, const std::string& record) {
    if (!subscribers_.contains(world)) return;
    Push([this, world = std::string(world), record = std::string(record)] {
      // Calls a copy of the callback, since the subscriber may unsubscribe.
      if (subscribers_.contains(world)) std::function(subscribers_[world].on_record)(record);
    });
  });
}

void MemoryStore::Exchange(Task call, Callback<absl::Status> reply) {
  std::move(call)();
  executor_.Post([reply = std::move(reply)]() mutable { std::move(reply)(absl::OkStatus()); });
}

template <typename T, typename Work>
void MemoryStore::Call(Result<T> done, Work work) {
  const auto result = std::make_shared<absl::StatusOr<T>>();
  Exchange([result, work = std::move(work)]() mutable { *result = work(); },
           [result, done = std::move(done)](const absl::Status& carried) mutable {
             std::move(done)(carried.ok() ? std::move(*result) : carried);
           });
}

absl::StatusOr<bool> MemoryStore::SecureIf(bool wrote, const std::string& world) {
  if (wrote) ABSL_RETURN_IF_ERROR(Secure(store::PartitionOf(world, partitions())));
  return wrote;
}

void MemoryStore::LoadWorld(const std::string& world, Result<WorldImage> done) {
  Call(std::move(done), [=, this] { return data_.LoadWorld(world); });
}

void MemoryStore::ReadVersion(const std::string& world, Result<Version> done) {
  Call(std::move(done), [=, this] { return data_.ReadVersion(world); });
}

void MemoryStore::SecureVersion(const std::string& world, const Version& version,
                                Result<bool> done) {
  Call(std::move(done), [=, this] { return SecureIf(data_.ReadVersion(world) == version, world); });
}

void MemoryStore::CommitWorld(Commit commit, Result<bool> done) {
  Call(std::move(done), [this, commit = std::move(commit)]() mutable {
    const std::string world = commit.world;
    return SecureIf(data_.CommitWorld(std::move(commit)), world);
  });
}

void MemoryStore::ReadFeed(const std::string& world, uint64_t sequence, Result<FeedPage> done) {
  Call(std::move(done), [=, this] { return data_.ReadFeed(world, sequence); });
}

void MemoryStore::ReadReplayLog(const std::string& world, uint64_t sequence, Result<Texts> done) {
  Call(std::move(done), [=, this] { return data_.ReadReplayLog(world, sequence); });
}

void MemoryStore::ListWorlds(const std::string& after, size_t limit, Result<Texts> done) {
  Call(std::move(done), [=, this] { return data_.ListWorlds(after, limit); });
}

void MemoryStore::ListDue(uint32_t partition, Micros until, Result<std::vector<DueWorld>> done) {
  Call(std::move(done), [=, this] { return data_.ListDue(partition, until); });
}

void MemoryStore::ListMoving(uint32_t partition, Result<Texts> done) {
  Call(std::move(done), [=, this] { return data_.ListMoving(partition); });
}

void MemoryStore::Postpone(const std::string& world, Micros until) {
  Exchange([=, this] { data_.Postpone(world, until); }, [](const absl::Status&) {});
}

void MemoryStore::ReadOutboxSize(uint32_t partition, Result<OutboxSize> done) {
  Call(std::move(done), [=, this] { return data_.ReadOutboxSize(partition); });
}

void MemoryStore::AppendToOutbox(uint32_t partition, const std::string& record,
                                 Callback<absl::Status> done) {
  Call<bool>(
      [done = std::move(done)](const absl::StatusOr<bool>& appended) mutable {
        std::move(done)(appended.status());
      },
      [=, this]() -> absl::StatusOr<bool> {
        data_.AppendToOutbox(partition, record);
        ABSL_RETURN_IF_ERROR(Secure(partition));
        return true;
      });
}

void MemoryStore::DrainOutbox(uint32_t partition, OutboxPosition copied, size_t bytes,
                              Result<OutboxPage> done) {
  Call(std::move(done), [=, this]() -> absl::StatusOr<OutboxPage> {
    OutboxPage page = data_.DrainOutbox(partition, copied, bytes);
    ABSL_RETURN_IF_ERROR(Secure(partition));
    return page;
  });
}

void MemoryStore::RenewLeases(const std::string& resolver, Micros lifetime, Result<Texts> done) {
  Call(std::move(done), [=, this] { return data_.RenewLeases(resolver, lifetime); });
}

void MemoryStore::NoteGateway(Micros lifetime) {
  Exchange([=, this] { data_.NoteGateway(lifetime); }, [](const absl::Status&) {});
}

void MemoryStore::HasGateway(Result<bool> done) {
  Call(std::move(done), [this] { return data_.HasGateway(); });
}

void MemoryStore::ReadAvailability(uint32_t partition, Result<Availability> done) {
  Call(std::move(done), [=, this] { return data_.availability(partition); });
}

void MemoryStore::WriteAvailability(uint32_t partition, Micros until,
                                    const std::optional<std::vector<Outage>>& outages) {
  Exchange(
      [=, this] {
        data_.availability(partition).until = until;
        if (outages) data_.availability(partition).outages = *outages;
      },
      [](const absl::Status&) {});
}

void MemoryStore::PutPack(const std::string& id, const std::string& name, const std::string& record,
                          Callback<absl::Status> done) {
  Exchange([=, this] { data_.PutPack(id, name, record); }, std::move(done));
}

void MemoryStore::GetPack(const std::string& id, Result<std::optional<std::string>> done) {
  Call(std::move(done), [=, this] { return data_.GetPack(id); });
}

void MemoryStore::FindPack(const std::string& id_or_name, Result<std::optional<std::string>> done) {
  Call(std::move(done), [=, this] { return data_.FindPack(id_or_name); });
}

void MemoryStore::ListPacks(size_t skip, size_t limit, Result<std::vector<Publication>> done) {
  Call(std::move(done), [=, this] { return data_.ListPacks(skip, limit); });
}

void MemoryStore::PutBan(const std::string& subject, const std::string& record,
                         Callback<absl::Status> done) {
  Exchange([=, this] { data_.PutBan(subject, record); }, std::move(done));
}

void MemoryStore::ReadBans(Micros time, size_t limit, Result<std::vector<BanRecord>> done) {
  Call(std::move(done), [=, this] { return data_.ReadBans(time, limit); });
}

void MemoryStore::PutPiece(const std::string& name, const std::string& bytes, Micros lifetime,
                           Callback<absl::Status> done) {
  Exchange([=, this] { data_.PutPiece(name, bytes, lifetime); }, std::move(done));
}

void MemoryStore::GetPiece(const std::string& name, Result<std::optional<std::string>> done) {
  Call(std::move(done), [=, this] { return data_.GetPiece(name); });
}

void MemoryStore::Subscribe(const std::string& world, Subscriber subscriber) {
  subscribers_[world] = std::move(subscriber);
  Push([this, world] {
    if (subscribers_.contains(world)) std::function(subscribers_[world].on_subscribed)();
  });
}

}  // namespace arbiter::store
