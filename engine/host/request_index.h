// An index of the requests that a world remembers: those that are running, and those whose
// completion is in its journal. The journal is the source of truth, so a host that loads it knows
// what the previous host knew.

#ifndef ARBITER_ENGINE_HOST_REQUEST_INDEX_H_
#define ARBITER_ENGINE_HOST_REQUEST_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "arbiter/internal/storage.pb.h"
#include "common/micros.h"
#include "protocol/request_id.h"

namespace arbiter::engine {

class RequestIndex {
 public:
  struct Parts {
    std::string_view outcome;  // Encoded, without its request ID.
    std::string_view player;
    uint64_t fingerprint;
  };

  // The request without its command.
  std::optional<internal::StoredRequest> Find(RequestId id) const;
  // The running requests, in order of ID.
  std::vector<RequestId> Running() const;

  // Adds a request, or its completion. `sequence` is the commit that records it.
  void Note(const internal::StoredRequest& request, uint64_t sequence);
  void Note(RequestId id, const Parts& request, std::optional<uint64_t> ended_in);
  // Accounts for a journal record, whose requests have been noted.
  void Append(uint64_t sequence, Micros committed_at, size_t bytes);
  // Forgets the records committed before `time`, and the requests that ended in them.
  void ForgetBefore(Micros time);

  std::optional<uint64_t> oldest_sequence() const;
  size_t journal_bytes() const { return journal_bytes_; }

 private:
  static constexpr uint64_t kStillRunning = 0;

  struct Entry {
    // A StoredRequest with an outcome and a player. Most are short enough to need no heap.
    std::string encoded;
    uint64_t fingerprint = 0;
    uint64_t ended_in = kStillRunning;
  };

  struct Record {
    uint64_t sequence;
    Micros committed_at;
    size_t bytes;
    std::vector<RequestId> ended;
  };

  absl::flat_hash_map<RequestId, Entry> requests_;
  std::deque<Record> records_;
  std::vector<RequestId> ended_;  // The requests that ended since the last journal record.
  size_t journal_bytes_ = 0;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_REQUEST_INDEX_H_
