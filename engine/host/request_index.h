// The requests that a world remembers: those that are running, and those that ended within the
// repeat window. The ended ones are stored in the journal, so a host that loads it knows what the
// previous host knew.
//
// A busy world remembers millions. So requests that end alike, as a batch of accepted casts does,
// share one outcome, and each adds only its ID and its fingerprint.

#ifndef ARBITER_ENGINE_HOST_REQUEST_INDEX_H_
#define ARBITER_ENGINE_HOST_REQUEST_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "arbiter/internal/storage.pb.h"
#include "common/micros.h"
#include "protocol/request_id.h"
#include "protos/writer/writer.h"

namespace arbiter::engine {

class RequestIndex {
 public:
  // The request's outcome, player and fingerprint.
  std::optional<internal::StoredRequest> Find(RequestId id) const;
  const absl::btree_map<RequestId, internal::StoredRequest>& running() const { return running_; }

  // Adds a request, or replaces it with its completed form.
  void Note(internal::StoredRequest request);
  // The same for a request that has ended. `outcome` is encoded, without its request ID.
  void NoteEnded(RequestId id, std::string_view outcome, std::string_view player,
                 uint64_t fingerprint);

  // About how large the next journal record is so far.
  size_t unrecorded_bytes() const { return unrecorded_bytes_; }
  // The journal record of the requests that have ended since the last call, or "" if there are
  // none.
  std::string TakeRecord(uint64_t sequence, Micros now);
  // Takes in a journal record of any format. They must come oldest first.
  absl::Status Restore(std::string_view bytes);

  // Forgets the requests whose records were committed before `time`.
  void ForgetBefore(Micros time);
  // That of the oldest record that is still needed. There must be one.
  uint64_t oldest_sequence() const { return groups_.front().sequence; }

 private:
  struct Group {
    std::string shared;  // An encoded StoredRequest.
    size_t size = 0;
    uint64_t sequence = 0;
    Micros committed_at = Micros::max();
  };

  struct Entry {
    RequestId id;
    uint64_t fingerprint;
    const Group* group;
  };

  // It has enough of the ID's hash for the table to grow without reading any entry.
  struct Slot {
    uint32_t tag;
    uint32_t number;  // Of its entry, counting all that there have been. It may wrap.

    bool operator==(const Slot&) const = default;
  };

  // A search for an ID.
  struct Wanted {
    Wanted(const RequestIndex& in, RequestId request)
        : index(in), id(request), tag(static_cast<uint32_t>(absl::HashOf(id))) {}

    const RequestIndex& index;
    RequestId id;
    uint32_t tag;
  };

  struct ByTag {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    size_t operator()(const auto& key) const { return absl::HashOf(key.tag); }
    bool operator()(const Slot& a, const Slot& b) const { return a == b; }
    bool operator()(const Slot& slot, const Wanted& wanted) const {
      return slot.tag == wanted.tag && wanted.index.At(slot).id == wanted.id;
    }
  };

  const Entry& At(const Slot& slot) const { return entries_[slot.number - first_number_]; }

  void Add(RequestId id, uint64_t fingerprint, std::string_view shared);
  // Assigns the groups that have no record yet to a commit.
  void Seal(uint64_t sequence, Micros committed_at);

  absl::btree_map<RequestId, internal::StoredRequest> running_;
  // Oldest first. A group's entries are consecutive.
  std::deque<Group> groups_;
  std::deque<Entry> entries_;
  uint32_t first_number_ = 0;
  absl::flat_hash_set<Slot, ByTag, ByTag> by_id_;  // The newest entry of each ID.
  size_t unrecorded_groups_ = 0;
  size_t unrecorded_entries_ = 0;
  size_t unrecorded_bytes_ = 0;
  Encoding scratch_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_REQUEST_INDEX_H_
