#include "engine/host/request_index.h"

#include <algorithm>
#include <utility>

#include "arbiter/internal/storage.writer.h"
#include "engine/host/records.h"
#include "engine/storage/format.h"
#include "protocol/request_id.h"

namespace arbiter::engine {

std::optional<internal::StoredRequest> RequestIndex::Find(RequestId id) const {
  const auto entry = requests_.find(id);
  if (entry == requests_.end()) return std::nullopt;
  internal::StoredRequest request;
  if (!request.ParseFromString(entry->second.encoded)) return std::nullopt;
  request.set_format(kStoredFormat);
  request.set_fingerprint(entry->second.fingerprint);
  request.mutable_outcome()->set_request_id(FormatRequestId(id));
  return request;
}

std::vector<RequestId> RequestIndex::Running() const {
  std::vector<RequestId> ids;
  for (const auto& [id, entry] : requests_) {
    if (entry.ended_in == kStillRunning) ids.push_back(id);
  }
  std::ranges::sort(ids);
  return ids;
}

void RequestIndex::Note(const internal::StoredRequest& request, uint64_t sequence) {
  v1::Outcome outcome = request.outcome();
  outcome.clear_request_id();
  Note(RequestIdOrZero(request.outcome().request_id()),
       {outcome.SerializeAsString(), request.player(), request.fingerprint()},
       outcome.has_completion() ? std::optional(sequence) : std::nullopt);
}

void RequestIndex::Note(RequestId id, const Parts& request, std::optional<uint64_t> ended_in) {
  Encoding encoded;
  const Writer<internal::StoredRequest> out(encoded);
  out.outcome().Merge(request.outcome);
  out.set_player(request.player);
  requests_[id] = {std::string(encoded.bytes()), request.fingerprint,
                   ended_in.value_or(kStillRunning)};
  if (ended_in) ended_.push_back(id);
}

void RequestIndex::Append(uint64_t sequence, Micros committed_at, size_t bytes) {
  records_.push_back({sequence, committed_at, bytes, std::exchange(ended_, {})});
  journal_bytes_ += bytes;
}

void RequestIndex::ForgetBefore(Micros time) {
  for (; !records_.empty() && records_.front().committed_at < time; records_.pop_front()) {
    const Record& record = records_.front();
    journal_bytes_ -= record.bytes;
    for (const RequestId id : record.ended) {
      // A later request may have reused the same key.
      const auto entry = requests_.find(id);
      if (entry != requests_.end() && entry->second.ended_in == record.sequence)
        requests_.erase(entry);
    }
  }
}

std::optional<uint64_t> RequestIndex::oldest_sequence() const {
  return records_.empty() ? std::nullopt : std::optional(records_.front().sequence);
}

}  // namespace arbiter::engine
