// The history's tables, and how values go into them. docs/reference/history-tables.md describes
// them for readers.

#ifndef ARBITER_SERVICES_HISTORY_SCHEMA_H_
#define ARBITER_SERVICES_HISTORY_SCHEMA_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "arbiter/internal/outbox.pb.h"
#include "arbiter/v1/history.pb.h"
#include "services/history/sql/connection.h"

namespace arbiter::history {

// Creates the tables, or brings them up to this version. Any number of recorders may do so at once.
// Tables of a later version give FAILED_PRECONDITION.
absl::Status Migrate(sql::Connection& db);

// Call this first in a transaction that gives out IDs. Such transactions take turns, so IDs become
// visible in order, and a reader of the feed can skip none. Returns the last ID that was given out.
absl::StatusOr<int64_t> LockHead(sql::Connection& db);

// Text as it is stored and searched for. PostgreSQL holds no NUL, and indexes no long text.
std::string Key(std::string_view text);

// Orders the states of one character, whichever worlds they come from.
int64_t StampOf(const internal::CharacterRef& character, uint64_t sequence);

// As in `item_created` and `logout`.
std::string StoredName(v1::Entry::Kind kind);
std::string StoredName(v1::Save::Reason reason);

// The columns of arbiter_entries that the API shows, and an entry as a row of them.
inline constexpr std::string_view kEntryColumns =
    "id, at_us, world, kind, entity, player, name, instance, amount, balance, other, letter, "
    "cause, rule, request_id, caller, receipt, fields";
sql::Row ToRow(const v1::Entry& entry);
v1::Entry ToEntry(const sql::Row& row);

// What the partial indexes cover. A statement must repeat the condition to use the index.
inline constexpr std::string_view kByAPlayer = "caller >= 'player:' AND caller < 'player;'";
inline constexpr std::string_view kInAHome = "world >= 'home:' AND world < 'home;'";

}  // namespace arbiter::history

#endif  // ARBITER_SERVICES_HISTORY_SCHEMA_H_
