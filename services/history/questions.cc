#include "services/history/questions.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_set.h"
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "services/history/holdings.h"
#include "services/history/schema.h"

namespace arbiter::history {
namespace {

// One read of the feed looks at this many IDs at most, however few of them match.
constexpr int64_t kFeedSpan = 100'000;

// A SELECT, as it is put together. Only constants go into its text.
class Select {
 public:
  explicit Select(std::string start) : text_(std::move(start)) {}

  // Returns the placeholder of a new parameter.
  std::string Bind(sql::Cell value) {
    parameters_.push_back(std::move(value));
    return absl::StrCat("$", parameters_.size());
  }

  template <typename... Parts>
  void Where(const Parts&... parts) {
    absl::StrAppend(&text_, std::exchange(joint_, " AND "), parts...);
  }

  // The rows are in the order of two columns. `after` is the last row of the page before, if any.
  absl::StatusOr<sql::Rows> Page(sql::Connection& db, std::string_view first,
                                 std::string_view second, bool descending, const sql::Row& after,
                                 uint32_t size) {
    if (!after.empty()) {
      const std::string one = Bind(after[0]);
      Where("(", first, ", ", second, descending ? ") < (" : ") > (", one, ", ", Bind(after[1]),
            ")");
    }
    const std::string_view way = descending ? " DESC" : "";
    return Run(db, absl::StrCat(first, way, ", ", second, way), size + 1);
  }

  absl::StatusOr<sql::Rows> Run(sql::Connection& db, std::string_view order, int64_t limit) {
    absl::StrAppend(&text_, " ORDER BY ", order, " LIMIT ", Bind(limit));
    return db.Query(text_, parameters_);
  }

 private:
  std::string text_;
  std::string_view joint_ = " WHERE ";
  sql::Row parameters_;
};

Select SelectEntries(const v1::EntryFilter& filter) {
  Select select(absl::StrCat("SELECT ", kEntryColumns, " FROM arbiter_entries"));
  const auto equal = [&](std::string_view column, const std::string& wanted) {
    if (!wanted.empty())
      select.Where(column, " <> '' AND ", column, " = ", select.Bind(Key(wanted)));
  };
  equal("instance", filter.instance());
  equal("entity", filter.entity());
  equal("player", filter.player());
  equal("name", filter.name());
  equal("world", filter.world());
  std::vector<std::string> kinds;
  for (const int kind : absl::btree_set<int>(filter.kinds().begin(), filter.kinds().end()))
    kinds.push_back(select.Bind(StoredName(static_cast<v1::Entry::Kind>(kind))));
  if (!kinds.empty()) select.Where("kind IN (", absl::StrJoin(kinds, ", "), ")");
  if (filter.since_us() != 0) select.Where("at_us >= ", select.Bind(filter.since_us()));
  if (filter.until_us() != 0) select.Where("at_us < ", select.Bind(filter.until_us()));
  return select;
}

absl::Status ForeignToken() {
  return absl::InvalidArgumentError("page_token: did not come from this call");
}

// A token is a time and an ID.
absl::StatusOr<sql::Row> ParseTimeToken(std::string_view token) {
  if (token.empty()) return sql::Row();
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(token, absl::MaxSplits('/', 1));
  int64_t time = 0;
  int64_t id = 0;
  if (!absl::SimpleAtoi(parts.first, &time) || !absl::SimpleAtoi(parts.second, &id))
    return ForeignToken();
  return sql::Row{time, id};
}

// Cuts rows that start with an ID and a time to a page, and returns the token of the next.
std::string CutByTime(sql::Rows& rows, uint32_t size) {
  if (rows.size() <= size) return "";
  rows.resize(size);
  return absl::StrCat(sql::AsInteger(rows.back()[1]), "/", sql::AsInteger(rows.back()[0]));
}

// Returns the token of the next page, which is an amount and a character.
absl::StatusOr<std::string> ReadStandings(sql::Connection& db, std::string_view kind,
                                          const std::string& name, bool descending,
                                          std::string_view token, uint32_t size,
                                          google::protobuf::RepeatedPtrField<v1::Standing>& out) {
  sql::Row after;
  if (!token.empty()) {
    const std::pair<std::string_view, std::string_view> parts =
        absl::StrSplit(token, absl::MaxSplits('/', 1));
    double amount = 0;
    if (!absl::SimpleAtod(parts.first, &amount) || !std::isfinite(amount)) return ForeignToken();
    after = {amount, Key(parts.second)};
  }
  Select select(
      "SELECT entity, player, amount, character_id FROM arbiter_holdings JOIN arbiter_characters "
      "ON id = character_id");
  select.Where("kind = ", select.Bind(std::string(kind)));
  select.Where("name = ", select.Bind(Key(name)));
  if (kind == kItemHolding) select.Where("amount > 0");
  ABSL_ASSIGN_OR_RETURN(const sql::Rows rows,
                        select.Page(db, "amount", "character_id", descending, after, size));
  for (const sql::Row& row : absl::MakeSpan(rows).subspan(0, size)) {
    v1::Standing& standing = *out.Add();
    standing.set_entity(sql::AsBytes(row[0]));
    standing.set_player(sql::AsBytes(row[1]));
    standing.set_amount(sql::AsReal(row[2]));
  }
  return rows.size() <= size ? ""
                             : absl::StrFormat("%.17g/%s", sql::AsReal(rows[size - 1][2]),
                                               sql::AsBytes(rows[size - 1][3]));
}

// The ID that a cursor is after.
absl::StatusOr<int64_t> PlaceOf(const std::string& cursor, int64_t purged, int64_t last) {
  if (cursor.empty() || cursor == "now") return cursor.empty() ? purged : last;
  int64_t place = 0;
  if (!absl::SimpleAtoi(cursor, &place))
    return absl::InvalidArgumentError("cursor: did not come from ReadEntries");
  if (place > last)
    return absl::OutOfRangeError(
        "cursor: is past the end of the feed; it is of another database, or this one has been "
        "restored");
  return place;
}

absl::StatusOr<sql::Row> ReadHead(sql::Connection& db) {
  ABSL_ASSIGN_OR_RETURN(const sql::Rows head,
                        db.Query("SELECT purged_id, last_id FROM arbiter_head", {}));
  return head.at(0);
}

}  // namespace

absl::StatusOr<v1::ListEntriesResponse> Answer(sql::Connection& db,
                                               const v1::ListEntriesRequest& request) {
  ABSL_ASSIGN_OR_RETURN(const sql::Row after, ParseTimeToken(request.page_token()));
  ABSL_ASSIGN_OR_RETURN(sql::Rows rows, SelectEntries(request.filter())
                                            .Page(db, "at_us", "id", request.newest_first(), after,
                                                  request.page_size()));
  v1::ListEntriesResponse response;
  response.set_next_page_token(CutByTime(rows, request.page_size()));
  for (const sql::Row& row : rows) *response.add_entries() = ToEntry(row);
  return response;
}

// The head is read again at the end, since a purge may have run meanwhile.
absl::StatusOr<v1::ReadEntriesResponse> Answer(sql::Connection& db,
                                               const v1::ReadEntriesRequest& request) {
  ABSL_ASSIGN_OR_RETURN(sql::Row head, ReadHead(db));
  const int64_t last = sql::AsInteger(head[1]);
  ABSL_ASSIGN_OR_RETURN(const int64_t place,
                        PlaceOf(request.cursor(), sql::AsInteger(head[0]), last));
  int64_t end = std::min(last, place + kFeedSpan);
  Select select = SelectEntries(request.filter());
  select.Where("id > ", select.Bind(place));
  select.Where("id <= ", select.Bind(end));
  ABSL_ASSIGN_OR_RETURN(const sql::Rows rows, select.Run(db, "id", request.page_size()));
  ABSL_ASSIGN_OR_RETURN(head, ReadHead(db));
  if (!request.cursor().empty() && place < sql::AsInteger(head[0]))
    return absl::OutOfRangeError(
        "cursor: entries after it have passed retention; start again without one");

  v1::ReadEntriesResponse response;
  for (const sql::Row& row : rows) *response.add_entries() = ToEntry(row);
  if (rows.size() == request.page_size()) end = sql::AsInteger(rows.back()[0]);
  response.set_cursor(absl::StrCat(end));
  response.set_more(end < last);
  return response;
}

absl::StatusOr<v1::ListHoldersResponse> Answer(sql::Connection& db,
                                               const v1::ListHoldersRequest& request) {
  v1::ListHoldersResponse response;
  ABSL_ASSIGN_OR_RETURN(
      *response.mutable_next_page_token(),
      ReadStandings(db, kItemHolding, request.item(), /*descending=*/true, request.page_token(),
                    request.page_size(), *response.mutable_holders()));
  return response;
}

absl::StatusOr<v1::GetRankingResponse> Answer(sql::Connection& db,
                                              const v1::GetRankingRequest& request) {
  v1::GetRankingResponse response;
  ABSL_ASSIGN_OR_RETURN(
      *response.mutable_next_page_token(),
      ReadStandings(db, kAttributeHolding, request.attribute(), !request.lowest_first(),
                    request.page_token(), request.page_size(), *response.mutable_standings()));
  return response;
}

absl::StatusOr<v1::ListCharactersResponse> Answer(sql::Connection& db,
                                                  const v1::ListCharactersRequest& request) {
  Select select("SELECT DISTINCT entity FROM arbiter_characters");
  select.Where("gone = 0 AND player = ", select.Bind(Key(request.player())));
  select.Where("entity > ", select.Bind(Key(request.page_token())));
  ABSL_ASSIGN_OR_RETURN(const sql::Rows rows, select.Run(db, "entity", request.page_size() + 1));
  v1::ListCharactersResponse response;
  for (const sql::Row& row : absl::MakeSpan(rows).subspan(0, request.page_size()))
    response.add_characters(sql::AsBytes(row[0]));
  if (rows.size() > request.page_size())
    response.set_next_page_token(*response.characters().rbegin());
  return response;
}

absl::StatusOr<v1::ListSavesResponse> Answer(sql::Connection& db,
                                             const v1::ListSavesRequest& request) {
  ABSL_ASSIGN_OR_RETURN(const sql::Row after, ParseTimeToken(request.page_token()));
  Select select("SELECT id, at_us, world, reason FROM arbiter_saves");
  select.Where("entity = ", select.Bind(Key(request.character())));
  ABSL_ASSIGN_OR_RETURN(sql::Rows rows, select.Page(db, "at_us", "id", /*descending=*/true, after,
                                                    request.page_size()));
  v1::ListSavesResponse response;
  response.set_next_page_token(CutByTime(rows, request.page_size()));
  for (const sql::Row& row : rows) *response.add_saves() = ToSave(row);
  return response;
}

v1::Save ToSave(const sql::Row& row) {
  v1::Save save;
  save.set_id(sql::AsInteger(row[0]));
  save.set_at_us(sql::AsInteger(row[1]));
  save.set_world(sql::AsBytes(row[2]));
  if (v1::Save::Reason reason = v1::Save::REASON_UNSPECIFIED;
      v1::Save::Reason_Parse("REASON_" + absl::AsciiStrToUpper(sql::AsBytes(row[3])), &reason))
    save.set_reason(reason);
  return save;
}

}  // namespace arbiter::history
