#include "services/resolver/ledger.h"

#include <algorithm>
#include <utility>

#include "arbiter/v1/storage.writer.h"
#include "engine/wire/request_id.h"
#include "services/store/records.h"

namespace arbiter::resolver {

std::optional<v1::StoredRequest> Ledger::Find(engine::RequestId id) const {
  const auto entry = requests_.find(id);
  if (entry == requests_.end()) return std::nullopt;
  v1::StoredRequest request;
  if (!request.ParseFromString(entry->second.encoded)) return std::nullopt;
  request.set_format(store::kFormat);
  request.set_fingerprint(entry->second.fingerprint);
  request.mutable_outcome()->set_request_id(engine::FormatRequestId(id));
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
  v1::Outcome outcome = request.outcome();
  outcome.clear_request_id();
  Note(engine::ParseRequestId(request.outcome().request_id()).value_or(0),
       {outcome.SerializeAsString(), request.player(), request.fingerprint()},
       outcome.has_completion() ? std::optional(sequence) : std::nullopt);
}

void Ledger::Note(engine::RequestId id, const Parts& request, std::optional<uint64_t> ended_in) {
  Encoding encoded;
  const Writer<v1::StoredRequest> out(encoded);
  out.outcome().Merge(request.outcome);
  out.set_player(request.player);
  requests_[id] = {std::string(encoded.bytes()), request.fingerprint,
                   ended_in.value_or(kStillRunning)};
  if (ended_in) ended_.push_back(id);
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
