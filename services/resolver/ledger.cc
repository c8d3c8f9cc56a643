#include "services/resolver/ledger.h"

#include <algorithm>
#include <utility>

#include "engine/wire/request_id.h"
#include "services/store/records.h"

namespace arbiter::resolver {
namespace {

engine::RequestId IdOf(const v1::StoredRequest& request) {
  return engine::ParseRequestId(request.outcome().request_id()).value_or(0);
}

}  // namespace

std::optional<v1::StoredRequest> Ledger::Find(engine::RequestId id) const {
  const auto entry = requests_.find(id);
  if (entry == requests_.end()) return std::nullopt;
  v1::StoredRequest request;
  if (!request.mutable_outcome()->ParseFromString(entry->second.outcome)) return std::nullopt;
  request.set_format(store::kFormat);
  request.set_fingerprint(entry->second.fingerprint);
  request.set_player(entry->second.player);
  return request;
}

std::vector<engine::RequestId> Ledger::Running() const {
  std::vector<engine::RequestId> ids;
  for (const auto& [id, entry] : requests_) {
    if (entry.ended_in == kStillRunning) ids.push_back(id);
  }
  std::ranges::sort(ids);
  return ids;
}

void Ledger::Note(const v1::StoredRequest& request, uint64_t sequence) {
  const engine::RequestId id = IdOf(request);
  const bool has_ended = request.outcome().has_completion();
  requests_[id] = {request.outcome().SerializeAsString(), request.player(), request.fingerprint(),
                   has_ended ? sequence : kStillRunning};
  if (has_ended) ended_.push_back(id);
}

void Ledger::Append(uint64_t sequence, Micros committed_at, size_t bytes) {
  records_.push_back({sequence, committed_at, bytes, std::exchange(ended_, {})});
  journal_bytes_ += bytes;
}

void Ledger::ForgetBefore(Micros time) {
  for (; !records_.empty() && records_.front().committed_at < time; records_.pop_front()) {
    const Record& record = records_.front();
    journal_bytes_ -= record.bytes;
    for (const engine::RequestId id : record.ended) {
      // The same key may have been used again since.
      const auto entry = requests_.find(id);
      if (entry != requests_.end() && entry->second.ended_in == record.sequence)
        requests_.erase(entry);
    }
  }
}

std::optional<uint64_t> Ledger::oldest_sequence() const {
  return records_.empty() ? std::nullopt : std::optional(records_.front().sequence);
}

}  // namespace arbiter::resolver
