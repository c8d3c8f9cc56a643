// How MemoryData goes to and from a save.

#include <ranges>
#include <string>
#include <string_view>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "services/store/memory/memory_data.h"

namespace arbiter::store {
namespace {

void CopyRecords(const auto& from, auto& to) {
  for (const auto& [key, record] : from) to[key] = record;
}

}  // namespace

// Records name packs in many fields, and never in compressed ones. Looking for the ID's text can
// only err by keeping a pack.
bool MemoryData::RefersTo(std::string_view pack_id) const {
  const auto mention = [pack_id](const auto& records) {
    return absl::c_any_of(
        records, [pack_id](const auto& each) { return absl::StrContains(each.second, pack_id); });
  };
  for (const Partition& each : partitions_) {
    for (const auto& [id, world] : each.worlds) {
      if ((world.header && absl::StrContains(*world.header, pack_id)) || mention(world.entities) ||
          mention(world.deltas) || mention(world.moves) || mention(world.replay_log))
        return true;
    }
  }
  return false;
}

internal::SavedStore MemoryData::Save() const {
  internal::SavedStore saved;
  saved.set_saved_at_us(Now().count());
  for (const auto& [id, record] : packs_) {
    const bool has_name = absl::c_any_of(
        pack_names_, [&wanted = id](const auto& name) { return name.second == wanted; });
    if (has_name || RefersTo(id)) (*saved.mutable_packs())[id] = record;
  }
  for (const Publication& each : std::views::reverse(publications_)) {
    if (!saved.packs().contains(each.pack_id)) continue;
    internal::SavedStore::Publication& out = *saved.add_publications();
    out.set_pack_id(each.pack_id);
    out.set_name(each.name);
    out.set_at_us(each.time.count());
  }
  for (const Partition& each : partitions_) {
    for (const auto& [id, world] : each.worlds) {
      if (!world.header && world.moves.empty()) continue;
      internal::SavedWorld& out = (*saved.mutable_worlds())[id];
      engine::ToRecord(world.version, *out.mutable_version());
      out.set_header(world.header.value_or(""));
      CopyRecords(world.entities, *out.mutable_entities());
      CopyRecords(world.deltas, *out.mutable_deltas());
      CopyRecords(world.running_requests, *out.mutable_running_requests());
      CopyRecords(world.moves, *out.mutable_moves());
      CopyRecords(world.journal.At(Now()), *out.mutable_journal());
      CopyRecords(world.replay_log, *out.mutable_replay_log());
      out.set_journal_lapses_at_us(world.journal.lapses_at.count());
      out.set_due_at_us(world.due.value_or(Micros(0)).count());
    }
  }
  for (const auto& [subject, ban] : bans_) {
    internal::SavedStore::Ban& out = *saved.add_bans();
    out.set_subject(subject);
    out.set_record(ban.record);
    out.set_at_us(ban.time.count());
  }
  const Availability& reachable = partitions_.front().reachable;
  saved.set_reachable_until_us(reachable.until.count());
  for (const Outage& outage : reachable.outages) {
    internal::SavedStore::Outage& out = *saved.add_outages();
    out.set_from_us(outage.from.count());
    out.set_to_us(outage.to.count());
  }
  return saved;
}

void MemoryData::Restore(const internal::SavedStore& saved) {
  CopyRecords(saved.packs(), packs_);
  for (const internal::SavedStore::Publication& each : saved.publications()) {
    publications_.push_front(
        {.pack_id = each.pack_id(), .name = each.name(), .time = Micros(each.at_us())});
    if (!each.name().empty()) pack_names_[each.name()] = each.pack_id();
    restored_names_.insert(each.name());
  }
  for (const auto& [id, from] : saved.worlds()) {
    Partition& partition = PartitionOf(id);
    World& world = partition.worlds[id];
    world.version = engine::FromRecord(from.version());
    if (!from.header().empty()) world.header = from.header();
    CopyRecords(from.entities(), world.entities);
    CopyRecords(from.deltas(), world.deltas);
    CopyRecords(from.running_requests(), world.running_requests);
    CopyRecords(from.moves(), world.moves);
    CopyRecords(from.journal(), world.journal.records);
    CopyRecords(from.replay_log(), world.replay_log);
    world.journal.lapses_at = Micros(from.journal_lapses_at_us());
    lapses_.emplace(world.journal.lapses_at, id);
    if (from.due_at_us() != 0) SetDue(partition, id, Micros(from.due_at_us()));
    if (!world.moves.empty()) partition.moving.insert(id);
  }
  for (const internal::SavedStore::Ban& ban : saved.bans())
    bans_.emplace_back(ban.subject(), BanRecord{ban.record(), Micros(ban.at_us())});
  Availability& reachable = partitions_.front().reachable;
  reachable.until = Micros(saved.reachable_until_us());
  for (const internal::SavedStore::Outage& outage : saved.outages())
    reachable.outages.push_back({Micros(outage.from_us()), Micros(outage.to_us())});
}

void MemoryData::AdoptPacks(const MemoryData& other) {
  for (const Publication& each : std::views::reverse(other.publications_)) {
    if (!other.restored_names_.contains(each.name))
      PutPack(each.pack_id, each.name, other.packs_.at(each.pack_id));
  }
}

}  // namespace arbiter::store
