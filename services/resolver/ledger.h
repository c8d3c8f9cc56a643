// An index of the requests that a world remembers: those that are running, and those whose
// completion is in its journal. The journal is the record, so a resolver that loads it knows what
// the last one knew.

#ifndef ARBITER_SERVICES_RESOLVER_LEDGER_H_
#define ARBITER_SERVICES_RESOLVER_LEDGER_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "arbiter/v1/storage.pb.h"
#include "engine/values/ids.h"
#include "services/runtime/executor.h"

namespace arbiter::resolver {

class Ledger {
 public:
  struct Parts {
    std::string_view outcome;  // Encoded, without its request ID.
    std::string_view player;
    uint64_t fingerprint;
  };

  // The request without its command.
  std::optional<v1::StoredRequest> Find(engine::RequestId id) const;
  // In order of ID.
  std::vector<engine::RequestId> Running() const;

  // Adds a request, or its completion. `sequence` is the commit that says so.
  void Note(const v1::StoredRequest& request, uint64_t sequence);
  void Note(engine::RequestId id, const Parts& request, std::optional<uint64_t> ended_in);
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
    std::vector<engine::RequestId> ended;
  };

  absl::flat_hash_map<engine::RequestId, Entry> requests_;
  std::deque<Record> records_;
  std::vector<engine::RequestId> ended_;  // Since the last record.
  size_t journal_bytes_ = 0;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_LEDGER_H_
