#include "services/store/memory/memory_data.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"

namespace arbiter::store {
namespace {

template <typename Key>
std::vector<std::string> ValuesOf(const std::map<Key, std::string>& records) {
  std::vector<std::string> values;
  values.reserve(records.size());
  for (const auto& [key, value] : records) values.push_back(value);
  return values;
}

template <typename Key>
void Write(const std::vector<std::pair<Key, std::string>>& changes,
           std::map<Key, std::string>& records) {
  for (const auto& [key, record] : changes) {
    if (!record.empty()) records[key] = record;
  }
  for (const auto& [key, record] : changes) {
    if (record.empty()) records.erase(key);
  }
}

std::optional<std::string> Lookup(const std::map<std::string, std::string>& map,
                                  const std::string& key) {
  const auto entry = map.find(key);
  return entry == map.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace

void MemoryData::Stream::Append(const Commit& commit, Commit::Append append, Micros now) {
  if (now >= lapses_at || commit.expected == Version{}) records.clear();
  if (append.record.empty()) return;
  records[commit.next.sequence] = std::move(append.record);
  if (!append.renews) return;
  records.erase(records.begin(), records.lower_bound(append.oldest_kept));
  lapses_at = now + commit.retention;
}

const MemoryData::Records& MemoryData::Stream::At(Micros now) const {
  static const absl::NoDestructor<Records> none;
  return now < lapses_at ? records : *none;
}

const MemoryData::World& MemoryData::Find(const std::string& world) const {
  static const absl::NoDestructor<World> blank;
  const auto& worlds = partitions_[store::PartitionOf(world, partitions())].worlds;
  const auto entry = worlds.find(world);
  if (entry == worlds.end()) return *blank;
  return entry->second.deleted && Now() >= entry->second.feed.lapses_at ? *blank : entry->second;
}

WorldImage MemoryData::LoadWorld(const std::string& world) const {
  const World& found = Find(world);
  if (found.version.is_dormant()) return {found.version};
  return {found.version,
          found.header,
          ValuesOf(found.entities),
          ValuesOf(found.deltas),
          ValuesOf(found.running_requests),
          ValuesOf(found.moves),
          ValuesOf(found.journal.At(Now()))};
}

std::vector<std::string> MemoryData::PageAfter(const Records& stream, uint64_t sequence) const {
  std::vector<std::string> page;
  for (auto next = stream.upper_bound(sequence); next != stream.end() && page.size() < page_size_;
       ++next)
    page.push_back(next->second);
  return page;
}

void MemoryData::PutPiece(const std::string& name, const std::string& bytes, Micros lifetime) {
  std::erase_if(pieces_, [this](const auto& piece) { return piece.second.second <= Now(); });
  pieces_[name] = {bytes, Now() + lifetime};
}

std::optional<std::string> MemoryData::GetPiece(const std::string& name) const {
  const auto piece = pieces_.find(name);
  if (piece == pieces_.end() || Now() >= piece->second.second) return std::nullopt;
  return piece->second.first;
}

Version MemoryData::ReadVersion(const std::string& world) const { return Find(world).version; }

bool MemoryData::CommitWorld(Commit commit) {
  if (ReadVersion(commit.world) != commit.expected) return false;
  if (!commit.outbox.empty())
    AppendToOutbox(store::PartitionOf(commit.world, partitions()), commit.outbox);
  for (const Hearer& hearer : hearers_) {
    if (!commit.feed.record.empty()) hearer(commit.world, commit.feed.record);
  }
  Apply(std::move(commit), Now());
  Prune();
  return true;
}

void MemoryData::Apply(Commit commit, Micros time) {
  Partition& partition = PartitionOf(commit.world);
  World& world = partition.worlds[commit.world];
  if (commit.kind == Commit::Kind::kSleep) {
    world = {.version = commit.next,
             .feed = std::move(world.feed),
             .journal = std::move(world.journal),
             .due = world.due};
    partition.moving.erase(commit.world);
    return;
  }
  if (commit.feed.renews || commit.journal.renews)
    lapses_.emplace(time + commit.retention, commit.world);
  world.feed.Append(commit, std::exchange(commit.feed, {}), time);
  world.journal.Append(commit, std::exchange(commit.journal, {}), time);
  world.deleted = commit.kind == Commit::Kind::kDelete;
  if (world.deleted) {
    world = {.feed = std::move(world.feed),
             .journal = std::move(world.journal),
             .deleted = true,
             .due = world.due};
  } else {
    world.header = commit.header.empty() ? std::nullopt : std::optional(std::move(commit.header));
    Write(commit.entities, world.entities);
    Write(commit.deltas, world.deltas);
    Write(commit.running_requests, world.running_requests);
    Write(commit.moves, world.moves);
    if (commit.drops_replay_log) world.replay_log.clear();
    if (!commit.replay_log.empty())
      world.replay_log[commit.next.sequence] = std::move(commit.replay_log);
  }
  world.version = commit.next;
  if (commit.due || commit.was_due) SetDue(partition, commit.world, commit.due);
  if (commit.moving == Commit::Moving::kYes) partition.moving.insert(commit.world);
  if (commit.moving == Commit::Moving::kNo) partition.moving.erase(commit.world);
}

void MemoryData::SetDue(Partition& partition, const std::string& id, std::optional<Micros> due) {
  const std::optional<Micros> before = std::exchange(partition.worlds[id].due, due);
  if (before == due) return;
  if (before) partition.due.erase({*before, id});
  if (due) partition.due.emplace(*due, id);
}

void MemoryData::Prune() {
  const Micros now = Now();
  for (; !lapses_.empty() && lapses_.begin()->first <= now; lapses_.erase(lapses_.begin())) {
    const std::string& id = lapses_.begin()->second;
    Partition& partition = PartitionOf(id);
    const auto found = partition.worlds.find(id);
    if (found == partition.worlds.end()) continue;
    World& world = found->second;
    for (Stream* stream : {&world.feed, &world.journal}) {
      if (stream->lapses_at <= now) stream->records.clear();
    }
    if (!world.deleted || world.feed.lapses_at > now) continue;
    SetDue(partition, id, std::nullopt);
    partition.worlds.erase(found);
  }
}

FeedPage MemoryData::ReadFeed(const std::string& world, uint64_t sequence) const {
  const World& found = Find(world);
  return {found.version, found.header.has_value() || found.version.is_dormant(),
          PageAfter(found.feed.At(Now()), sequence)};
}

std::vector<std::string> MemoryData::ReadReplayLog(const std::string& world,
                                                   uint64_t sequence) const {
  return PageAfter(Find(world).replay_log, sequence);
}

std::vector<std::string> MemoryData::ListWorlds(const std::string& after, size_t limit) const {
  std::vector<std::string> ids;
  for (const Partition& partition : partitions_) {
    const size_t most = ids.size() + limit;
    for (auto next = partition.worlds.upper_bound(after);
         next != partition.worlds.end() && ids.size() < most; ++next) {
      if (next->second.header) ids.push_back(next->first);
    }
  }
  std::ranges::sort(ids);
  ids.resize(std::min(limit, ids.size()));
  return ids;
}

std::vector<DueWorld> MemoryData::ListDue(uint32_t partition, Micros until) const {
  std::vector<DueWorld> due;
  for (const auto& [time, id] : partitions_[partition].due) {
    if (time > until) break;
    due.push_back({id, time});
  }
  return due;
}

std::vector<std::string> MemoryData::ListMoving(uint32_t partition) const {
  return {partitions_[partition].moving.begin(), partitions_[partition].moving.end()};
}

void MemoryData::Postpone(const std::string& world, Micros until) {
  if (const std::optional<Micros> due = Find(world).due)
    SetDue(PartitionOf(world), world, std::max(*due, until));
}

OutboxSize MemoryData::ReadOutboxSize(uint32_t partition) const {
  return partitions_[partition].outbox.size;
}

void MemoryData::AppendToOutbox(uint32_t partition, const std::string& record) {
  Outbox& outbox = partitions_[partition].outbox;
  outbox.last = std::max(OutboxPosition{Now() / std::chrono::milliseconds(1)},
                         OutboxPosition{outbox.last.milliseconds, outbox.last.sequence + 1});
  outbox.records.push_back({outbox.last, record});
  outbox.size.appended += record.size();
}

OutboxPage MemoryData::DrainOutbox(uint32_t partition, OutboxPosition copied, size_t bytes) {
  Outbox& outbox = partitions_[partition].outbox;
  for (; !outbox.records.empty() && outbox.records.front().position <= copied;
       outbox.records.pop_front()) {
    outbox.trimmed = outbox.records.front().position;
    outbox.size.trimmed += outbox.records.front().bytes.size();
  }
  OutboxPage page{absl::StrCat(partition), outbox.trimmed};
  size_t read = 0;
  for (const Outbox::Record& record : outbox.records) {
    if (read >= bytes || page.records.size() == page_size_) break;
    read += page.records.emplace_back(record.position, record.bytes).second.size();
  }
  return page;
}

std::vector<std::string> MemoryData::RenewLeases(const std::string& resolver, Micros lifetime) {
  members_[resolver] = Now() + lifetime;
  std::erase_if(members_, [this](const auto& member) { return member.second <= Now(); });
  holders_.resize(partitions());
  std::map<std::string, int> loads;
  for (const auto& [member, lapse] : members_)
    loads[member] = static_cast<int>(absl::c_count(holders_, member));
  for (std::string& holder : holders_) {
    if (!loads.contains(holder)) holder.clear();
    if (loads.empty() || (!holder.empty() && holder != resolver)) continue;
    auto& [lightest, load] =
        *std::ranges::min_element(loads, {}, [](const auto& entry) { return entry.second; });
    if (!holder.empty() && loads[holder] <= load + 1) continue;
    if (!holder.empty()) --loads[holder];
    holder = lightest;
    ++load;
  }
  return holders_;
}

void MemoryData::PutPack(const std::string& id, const std::string& name,
                         const std::string& record) {
  packs_[id] = record;
  if (!name.empty()) pack_names_[name] = id;
  restored_names_.erase(name);
  std::erase_if(publications_,
                [&](const Publication& each) { return each.pack_id == id && each.name == name; });
  publications_.push_front({.pack_id = id, .name = name, .time = Now()});
}

void MemoryData::PutBan(const std::string& subject, const std::string& record) {
  const Micros time = bans_.empty() ? Now() : std::max(Now(), bans_.back().second.time + Micros(1));
  std::erase_if(bans_, [&](const auto& each) { return each.first == subject; });
  bans_.emplace_back(subject, BanRecord{record, time});
}

std::vector<BanRecord> MemoryData::ReadBans(Micros time, size_t limit) const {
  std::vector<BanRecord> records;
  for (const auto& [subject, each] : bans_) {
    if (each.time > time && records.size() < limit) records.push_back(each);
  }
  return records;
}

std::optional<std::string> MemoryData::GetPack(const std::string& id) const {
  return Lookup(packs_, id);
}

std::optional<std::string> MemoryData::FindPack(const std::string& id_or_name) const {
  return packs_.contains(id_or_name) ? id_or_name : Lookup(pack_names_, id_or_name);
}

std::vector<Publication> MemoryData::ListPacks(size_t skip, size_t limit) const {
  std::vector<Publication> page;
  for (size_t i = skip; i < publications_.size() && page.size() < limit; ++i) {
    Publication& publication = page.emplace_back(publications_[i]);
    publication.current = Lookup(pack_names_, publication.name) == publication.pack_id;
  }
  return page;
}

void MemoryData::ForgetLeases() {
  members_.clear();
  holders_.clear();
}

}  // namespace arbiter::store
