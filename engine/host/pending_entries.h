// What a turn has for the history: its entries, each with its cause, and its saves of characters.
// They go to the outbox in the turn's own commit. Every method does nothing unless the host keeps a
// history.

#ifndef ARBITER_ENGINE_HOST_PENDING_ENTRIES_H_
#define ARBITER_ENGINE_HOST_PENDING_ENTRIES_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arbiter/internal/outbox.pb.h"
#include "arbiter/internal/resolver.pb.h"
#include "engine/host/live_world.h"
#include "engine/model/ledger.h"

namespace arbiter::engine {

class PendingEntries {
 public:
  PendingEntries(LiveWorld& world, Micros now) : world_(world), now_(now) { OpenLedger(); }

  bool enabled() const { return world_.options.keeps_history; }
  bool has_entries() const { return record_ != nullptr && !record_->entries().empty(); }
  size_t bytes() const { return bytes_; }

  // Until the next call, entries are caused by `operation`, or if that is null, by `otherwise`.
  void SetCause(const internal::Operation* operation, std::string_view otherwise = "timer") {
    TakeLedger();
    operation_ = operation;
    otherwise_ = otherwise;
  }

  // Call this whenever the world has a new engine.
  void OpenLedger() const;
  // Makes entries of the lines that the rules have written.
  void TakeLedger() {
    if (enabled() && world_.engine != nullptr && !world_.engine->state().ledger->lines.empty())
      TakeLines();
  }

  // The request has been carried out. An admin's gets an entry.
  void NoteRequest(RequestId id);
  void NoteCharacter(v1::Entry::Kind kind, const internal::StoredParcel& parcel, std::string other,
                     RequestId request);
  // A parcel has arrived, and has become `after` on its way in. Without `before`, it is new.
  void NoteArrival(const internal::StoredParcel* before, const Pack& before_pack,
                   const internal::StoredParcel& after, std::string_view cause = "");
  // One engine takes the place of another. Either is null if the world is created or deleted.
  void NoteReplacement(const World* before, const World* after);
  void NoteDropped(const Mail& mail, const std::string& recipient);

  // Does nothing unless the parcel is of a character.
  void Save(internal::StoredParcel parcel, v1::Save::Reason reason);
  // Saves the character as the turn leaves it.
  void SaveLast(const std::string& character, v1::Save::Reason reason);
  // Saves the characters whose turn has come. A round is spread over the whole interval.
  void SaveDue();

  // Returns the commit's OutboxRecord, or "". Call it before the engine is flushed.
  std::string Finish(uint64_t sequence);

 private:
  internal::OutboxRecord& record();
  void TakeLines();
  void Add(const LedgerLine& line, std::string_view cause = "");
  void SetOrigin(RequestId request, v1::Entry& entry) const;
  std::string_view Cause() const;

  LiveWorld& world_;
  const Micros now_;
  const internal::Operation* operation_ = nullptr;
  std::string_view otherwise_ = "timer";
  std::unique_ptr<internal::OutboxRecord> record_;  // Most turns never need one.
  std::vector<std::pair<std::string, v1::Save::Reason>> saves_;
  size_t bytes_ = 0;
};

bool IsByStaff(const internal::Operation& operation);

// All that the character has, without a save. For `pack`, see engine/storage/stored_holdings.h.
internal::CharacterState StateOf(const Pack* pack, const internal::StoredEntity& character);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_PENDING_ENTRIES_H_
