// What the tables do, on SQLite and on PostgreSQL alike.

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "common/testing/protos.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/history/copying.h"
#include "services/history/deletion.h"
#include "services/history/dormant_homes.h"
#include "services/history/questions.h"
#include "services/history/schema.h"
#include "services/history/sql/drivers/open.h"
#include "services/testing/statuses.h"
#include "tests/harness/postgres_server.h"

namespace arbiter::history {
namespace {

using absl::StatusCode;
using absl::StrCat;
using test::FailsWith;
using test::Has;
using test::Parse;
using test::Succeeds;
using testing::ElementsAre;
using testing::IsEmpty;
using Texts = std::vector<std::string>;

test::PostgresServer& ThePostgres() {
  static test::PostgresServer server;
  return server;
}

// `more` is the rest of the entry.
std::string Item(std::string_view entity, int moves, double balance, std::string_view more = "") {
  return StrCat("entries { indexed: true character { id: 'id-", entity, "' moves: ", moves,
                " } entry { kind: KIND_ITEM_CREATED entity: '", entity, "' player: 'p-", entity,
                "' name: 'Gem' amount: 1 balance: ", balance, " ", more, " } } ");
}

class HistoryContract : public testing::TestWithParam<std::string> {
 protected:
  HistoryContract() { CHECK_OK(Migrate(*db_)); }

  // Each record is in text format.
  store::OutboxPage PageOf(const Texts& records, std::string outbox = "a") {
    store::OutboxPage page{std::move(outbox)};
    for (const std::string& text : records) {
      auto record = Parse<internal::OutboxRecord>(text);
      if (record.format() == 0) record.set_format(engine::kStoredFormat);
      page.records.emplace_back(store::OutboxPosition{++clock_}, record.SerializeAsString());
    }
    return page;
  }
  Copied Copy(const store::OutboxPage& page) {
    return CopyPages(*db_, {page}, Micros(clock_)).value();
  }
  void Record(const Texts& records) { Copy(PageOf(records)); }

  template <typename Request>
  auto Ask(std::string_view text) {
    auto request = Parse<Request>(text);
    if (request.page_size() == 0) request.set_page_size(100);
    return Answer(*db_, request);
  }
  Texts Entities(std::string_view filter) {
    Texts names;
    const v1::ListEntriesResponse page =
        Ask<v1::ListEntriesRequest>(StrCat("filter { ", filter, " }")).value();
    for (const v1::Entry& entry : page.entries()) names.push_back(entry.entity());
    return names;
  }
  Texts Holders() {
    Texts holders;
    const v1::ListHoldersResponse page = Ask<v1::ListHoldersRequest>("item: 'Gem'").value();
    for (const v1::Standing& each : page.holders())
      holders.push_back(StrCat(each.entity(), " ", each.amount()));
    return holders;
  }
  int64_t Count(std::string_view table) {
    return sql::AsInteger(
        db_->Query(StrCat("SELECT COUNT(*) FROM arbiter_", table), {})->at(0).at(0));
  }

  const std::string url_ = GetParam() == "sqlite" ? "sqlite:" + (test::NewFolder() / "h").string()
                                                  : ThePostgres().NewDatabase();
  const std::unique_ptr<sql::Connection> db_ = sql::Open({url_}).value();
  int64_t clock_ = 0;
};

INSTANTIATE_TEST_SUITE_P(, HistoryContract, testing::Values("sqlite", "postgres"),
                         [](const auto& each) { return each.param; });

TEST_P(HistoryContract, MigratesOnceAndRefusesLaterTables) {
  Record({Item("ann", 1, 1)});
  EXPECT_THAT(Migrate(*db_), Succeeds());
  EXPECT_EQ(Count("entries"), 1);
  ASSERT_THAT(db_->Execute("UPDATE arbiter_head SET version = 99"), Succeeds());
  EXPECT_THAT(Migrate(*db_), FailsWith(StatusCode::kFailedPrecondition, "version 99"));
  EXPECT_THAT(CopyPages(*db_, {PageOf({""})}, {}),
              FailsWith(StatusCode::kFailedPrecondition, "version 99"));
}

TEST_P(HistoryContract, GivesBackEveryFieldAndKeepsTextAsText) {
  const std::string entry =
      R"(kind: KIND_EVENT entity: "'); DROP TABLE arbiter_entries;--" player: '%_' name: '龍 $1' instance: 'i'
      amount: -0.1 balance: 9007199254740991 other: 'o\\' letter: 'l' cause: 'c' rule: 'r' request_id: 'q' caller: 'player:x' receipt: '"'
      fields { key: 'a' value { text: '\0"\n' } } fields { key: 'b' value { number: 0.1 } } fields { key: 'c' value { boolean: false } })";
  Record({StrCat("world: 'w' at_us: 1800000000000001 entries { entry { ", entry, " } }")});
  const v1::ReadEntriesResponse page =
      Ask<v1::ReadEntriesRequest>(R"(filter { entity: "'); DROP TABLE arbiter_entries;--" })")
          .value();
  ASSERT_EQ(page.entries_size(), 1);
  EXPECT_EQ(test::Text(page.entries(0)),
            test::Text(Parse<v1::Entry>("id: 1 world: 'w' at_us: 1800000000000001 " + entry)));
  EXPECT_THAT(Entities("player: '%'"), IsEmpty());
}

TEST_P(HistoryContract, NoTextCanHoldUpTheOutbox) {
  std::string name;
  for (int i = 0; i < 9000; ++i) absl::StrAppend(&name, "é", i);
  Record(
      {StrCat("entries { indexed: true character { id: 'x' } entry { kind: KIND_ITEM_CREATED "
              "entity: 'e' caller: 'player:\\0' balance: 1 name: 'x",
              name, "' } }")});
  EXPECT_THAT(Entities(StrCat("name: 'x", name, "'")), ElementsAre("e"));

  store::OutboxPage page = PageOf({"", Item("ann", 1, 1)});
  page.records[0].second = "\xff\xff";
  EXPECT_THAT(Copy(page), testing::FieldsAre(testing::_, 1, 1, 0));
  EXPECT_EQ(Count("unreadable"), 1);
  EXPECT_THAT(CopyPages(*db_, {PageOf({Item("bob", 1, 1), "format: 99"})}, {}),
              FailsWith(StatusCode::kFailedPrecondition, "upgrade the recorder"));
  EXPECT_THAT(Entities("entity: 'bob'"), IsEmpty());
}

TEST_P(HistoryContract, CopiesEachRecordOnceWhoeverBringsIt) {
  store::OutboxPage page = PageOf(Texts(50, Item("ann", 1, 1)));
  {
    std::vector<std::jthread> recorders;
    for (const size_t size : {20, 50, 35, 50}) {
      recorders.emplace_back([&, size] {
        store::OutboxPage part = page;
        part.records.resize(size);
        EXPECT_THAT(CopyPages(**sql::Open({url_}), {part}, {}), Succeeds());
      });
    }
  }
  EXPECT_EQ(Count("entries"), 50);
  EXPECT_THAT(Copy(page), testing::FieldsAre(ElementsAre(page.records.back().first), 0, 0, 0));
  page.outbox = "of another deployment";
  EXPECT_EQ(Copy(page).entries, 50U);
}

TEST_P(HistoryContract, NoticesThatItLacksWhatWasTrimmed) {
  const store::OutboxPage lost = PageOf({""});
  store::OutboxPage page = PageOf({Item("ann", 1, 1)});
  page.trimmed = lost.records[0].first;
  EXPECT_EQ(Copy(page).gaps, 1U);
  EXPECT_EQ(Copy(page).gaps, 0U);
}

TEST_P(HistoryContract, ListsByTimeInPagesWhateverOrderTheyCameIn) {
  Record({"at_us: 30 " + Item("c", 1, 1), "at_us: 10 " + Item("a", 1, 1, "instance: 'i'"),
          "at_us: 20 world: 'w' " + Item("b1", 1, 1) + Item("b2", 1, 1)});
  EXPECT_THAT(Entities(""), ElementsAre("a", "b1", "b2", "c"));
  EXPECT_THAT(Entities("since_us: 20 until_us: 30"), ElementsAre("b1", "b2"));
  EXPECT_THAT(Entities("instance: 'i' name: 'Gem' kinds: [KIND_EVENT, KIND_ITEM_CREATED]"),
              ElementsAre("a"));
  EXPECT_THAT(Entities("world: 'w' player: 'p-b2'"), ElementsAre("b2"));
  EXPECT_THAT(Entities("kinds: KIND_EVENT"), IsEmpty());

  const std::string token =
      Ask<v1::ListEntriesRequest>("page_size: 2 newest_first: true")->next_page_token();
  const auto rest = Ask<v1::ListEntriesRequest>(
                        StrCat("page_size: 2 newest_first: true page_token: '", token, "'"))
                        .value();
  EXPECT_THAT(rest.entries(), ElementsAre(Has("entity: 'b1'"), Has("entity: 'a'")));
  EXPECT_EQ(rest.next_page_token(), "");
  EXPECT_THAT(Ask<v1::ListEntriesRequest>("page_token: 'x'"),
              FailsWith(StatusCode::kInvalidArgument, "page_token"));
}

TEST_P(HistoryContract, ACursorLastsUntilWhatFollowsItIsPurged) {
  const std::string save = "states { entity: 'a' parcel { size: 1 } }";
  Record({"at_us: 10 " + Item("a", 1, 1), "at_us: 20 " + Item("b", 1, 1) + save,
          "at_us: 30 " + Item("c", 1, 1), "at_us: 15 " + Item("late", 1, 1)});
  const auto read = [&](const std::string& cursor) {
    return Ask<v1::ReadEntriesRequest>(StrCat("page_size: 1 cursor: '", cursor, "'"));
  };
  const v1::ReadEntriesResponse first = read("").value();
  EXPECT_THAT(first, Has("entries { entity: 'a' } more: true"));
  const std::string second = read(first.cursor())->cursor();

  EXPECT_FALSE(PurgeStep(*db_, Micros(20)).value());
  EXPECT_THAT(read(first.cursor()).value(), Has("entries { entity: 'b' }"));
  EXPECT_EQ(Count("saves"), 1);
  PurgeStep(*db_, Micros(25)).value();
  EXPECT_THAT(read(first.cursor()), FailsWith(StatusCode::kOutOfRange, "retention"));
  EXPECT_THAT(read(second).value(), Has("entries { entity: 'c' }"));
  EXPECT_THAT(read("").value(), Has("entries { entity: 'c' }"));
  EXPECT_EQ(Count("saves"), 0);
  EXPECT_THAT(read("now")->entries(), IsEmpty());
  EXPECT_THAT(read("999"), FailsWith(StatusCode::kOutOfRange, "past the end"));
  EXPECT_THAT(Holders(), testing::SizeIs(4));
}

TEST_P(HistoryContract, HoldersAreTheSameInAnyOrderOfArrival) {
  Texts records = {"sequence: 900 " + Item("ann", 1, 7),
                   "sequence: 5 states { character { id: 'id-ann' moves: 2 } entity: 'ann' }",
                   "sequence: 6 " + Item("ann", 2, 2),
                   "sequence: 1 states { character { id: 'id-ann' } entity: 'ann' items { key: "
                   "'Gem' value: 50 } }"};
  std::ranges::sort(records);
  do {
    for (const std::string& record : records) Record({record});
    EXPECT_THAT(Holders(), ElementsAre("ann 2"));
    for (const char* table : {"holdings", "characters"})
      ASSERT_THAT(db_->Execute(StrCat("DELETE FROM arbiter_", table)), Succeeds());
  } while (std::ranges::next_permutation(records).found);

  Record({Item("ann", 1, 7), Item("bob", 1, 9), Item("cy", 1, 0)});
  EXPECT_THAT(Holders(), ElementsAre("bob 9", "ann 7"));
  Record(
      {"entries { character { id: 'id-bob' moves: 2 } entry { kind: KIND_CHARACTER_GONE entity: "
       "'bob' } }"});
  Record({Item("bob", 1, 9)});
  EXPECT_THAT(Holders(), ElementsAre("ann 7"));
}

TEST_P(HistoryContract, RanksInPagesEitherWay) {
  for (const auto& [name, gold] : {std::pair("a", 0.1), {"b", -3}, {"c", 0.1}, {"d", 8}})
    Record({StrCat("sequence: 1 states { character { id: '", name, "' } entity: '", name,
                   "' attributes { key: 'Gold' value: ", gold, " } }")});
  for (const bool lowest : {false, true}) {
    std::string order;
    std::string token;
    do {
      const auto page = Ask<v1::GetRankingRequest>(
                            StrCat("attribute: 'Gold' page_size: 1 lowest_first: ", lowest ? 1 : 0,
                                   " page_token: '", token, "'"))
                            .value();
      order += page.standings(0).entity();
      token = page.next_page_token();
    } while (!token.empty());
    EXPECT_EQ(order, lowest ? "bacd" : "dcab");
  }
}

TEST_P(HistoryContract, KeepsEachDormantCopyUntilALaterOneHasPassedRetention) {
  const auto write = [&](uint64_t sequence, int created_at, int now) {
    CHECK_OK(WriteHomes(*db_,
                        {{"home:a",
                          {sequence, ~sequence},
                          Micros(created_at),
                          StrCat(std::string(1, '\0'), sequence)}},
                        {}, Micros(now)));
  };
  const auto has = [&](uint64_t sequence) {
    return ReadHome(*db_, "home:a", ~sequence).value_or("") ==
           StrCat(std::string(1, '\0'), sequence);
  };
  write(1, 7, 10);
  write(3, 7, 20);
  write(2, 7, 30);   // From a recorder that was frozen.
  write(50, 6, 30);  // The same, of an earlier character.
  PurgeStep(*db_, Micros(15)).value();
  EXPECT_TRUE(has(1));
  PurgeStep(*db_, Micros(1000)).value();
  EXPECT_THAT(ReadHome(*db_, "home:a", ~uint64_t{1}), FailsWith(StatusCode::kDataLoss, "no copy"));
  EXPECT_TRUE(has(3));
  Record({"world: 'home:a' deleted_home_created_at_us: 7"});
  PurgeStep(*db_, Micros(1000)).value();
  EXPECT_FALSE(has(3));
}

TEST_P(HistoryContract, ErasesInStepsAndLeavesOthersTheirEntries) {
  Record(Texts(2500, Item("ann", 1, 1)));
  Record({Item("bob", 1, 1, "other: 'ann' caller: 'player:p-ann'"),
          "world: 'home:ann' entries { entry { entity: 'pet' } }",
          "states { character { id: 'id-ann' } entity: 'ann' parcel { size: 1 } }"});
  CHECK_OK(WriteHomes(*db_, {{"home:ann", {1, 1}}}, {}, {}));
  ASSERT_THAT(CharactersOf(*db_, "p-ann").value(), ElementsAre("ann"));
  EXPECT_TRUE(EraseStep(*db_, "p-ann", {"ann"})->more);
  EXPECT_THAT(CharactersOf(*db_, "p-ann").value(), ElementsAre("ann"));
  EXPECT_THAT(EraseStep(*db_, "p-ann", {"ann"}).value(), testing::FieldsAre(501, false));

  EXPECT_THAT(Ask<v1::ListEntriesRequest>("")->entries(),
              ElementsAre(Has("entity: 'bob' other: '(erased)' caller: '(erased)'")));
  EXPECT_THAT(
      (std::array{Count("characters"), Count("holdings"), Count("saves"), Count("dormant")}),
      ElementsAre(1, 1, 0, 0));
}

TEST_P(HistoryContract, GivesUpOnAStatementThatTakesTooLongAndGoesOn) {
  const auto impatient =
      sql::Open({.url = url_, .timeout = std::chrono::milliseconds(200)}).value();
  EXPECT_THAT(
      impatient->Execute(
          "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n"),
      FailsWith(StatusCode::kUnavailable, ""));
  EXPECT_THAT(impatient->Execute("SELECT 1"), Succeeds());
}

TEST(Postgres, IsGivenUpOnWhenSilentAndReachedAgainAfterARestart) {
  const auto db =
      sql::Open({.url = ThePostgres().url(), .timeout = std::chrono::milliseconds(500)}).value();
  const auto backend = static_cast<pid_t>(
      sql::AsInteger(db->Query("SELECT pg_backend_pid()", {}).value().at(0).at(0)));
  ASSERT_GT(backend, 1);
  kill(backend, SIGSTOP);
  EXPECT_THAT(db->Execute("SELECT 1"), FailsWith(StatusCode::kUnavailable, "does not answer"));
  kill(backend, SIGCONT);
  EXPECT_THAT(db->Execute("SELECT 1"), Succeeds());
  ThePostgres().Kill();
  ThePostgres().Start();
  EXPECT_THAT(db->Execute("SELECT 1"), Succeeds());
}

TEST(Postgres, NeedsTlsUnlessTheUrlSaysOtherwiseAndNeverQuotesIt) {
  const std::string url = ThePostgres().url();
  EXPECT_THAT(sql::Open({url.substr(0, url.find('?'))}).value()->Execute("SELECT 1"),
              FailsWith(StatusCode::kUnavailable, "SSL"));
  for (const char* bad : {"postgres://a:secret%zz@127.0.0.1/b", "mysql://a:secret@127.0.0.1/b"}) {
    EXPECT_THAT(sql::Open({bad}), FailsWith(StatusCode::kInvalidArgument, ""));
    EXPECT_THAT(sql::Open({bad}).status().message(), testing::Not(testing::HasSubstr("secret")));
  }
}

}  // namespace
}  // namespace arbiter::history
