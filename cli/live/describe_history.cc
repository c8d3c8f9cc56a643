#include "cli/live/describe_history.h"

#include <cmath>
#include <cstdint>
#include <string_view>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "common/names.h"
#include "protocol/value_text.h"

namespace arbiter::cli {
namespace {

std::string TimeOf(int64_t microseconds) {
  return absl::FormatTime("%Y-%m-%d %H:%M:%E3SZ", absl::FromUnixMicros(microseconds),
                          absl::UTCTimeZone());
}

// A name or a subject can have anything in it, and must not pass for another line.
std::string OneLine(const std::string& text) {
  return (absl::c_any_of(text, absl::ascii_iscntrl) ? absl::Utf8SafeCEscape(text) : text) + "\n";
}

std::string WhatHappened(const v1::Entry& entry) {
  const std::string goods =
      absl::StrCat(Show(std::abs(entry.amount())), " ", entry.name(),
                   If(!entry.instance().empty(), " [", entry.instance(), "]"));
  const std::string mailed = If(!entry.letter().empty(), " by mail");
  const std::string balance = absl::StrCat(", and has ", Show(entry.balance()));
  switch (entry.kind()) {
    case v1::Entry::KIND_ITEM_CREATED:
      return absl::StrCat("gets ", goods, ", newly made");
    case v1::Entry::KIND_ITEM_DESTROYED:
      return absl::StrCat("loses ", goods, ", destroyed");
    case v1::Entry::KIND_ITEM_GIVEN:
    case v1::Entry::KIND_AMOUNT_GIVEN:
      return absl::StrCat("gives ", goods, " to ", entry.other(), mailed,
                          If(entry.instance().empty(), balance));
    case v1::Entry::KIND_ITEM_RECEIVED:
    case v1::Entry::KIND_AMOUNT_RECEIVED:
      return absl::StrCat("gets ", goods, " from ", entry.other(), mailed,
                          If(entry.instance().empty(), balance));
    case v1::Entry::KIND_ATTRIBUTE_CHANGED:
      return absl::StrCat(entry.amount() < 0 ? "loses " : "gains ", goods, balance);
    case v1::Entry::KIND_EVENT:
      return absl::StrCat("records ", entry.name(),
                          If(!entry.other().empty(), " with ", entry.other()));
    case v1::Entry::KIND_CHARACTER_CREATED:
      return "is created";
    case v1::Entry::KIND_CHARACTER_LEFT:
      return "leaves for " + entry.other();
    case v1::Entry::KIND_CHARACTER_ARRIVED:
      return "arrives from " + entry.other();
    case v1::Entry::KIND_CHARACTER_GONE:
      return "is gone";
    case v1::Entry::KIND_CHARACTER_RESTORED:
      return "is restored";
    default:
      return absl::StrCat(
          "admin: ", entry.name(),
          If(entry.entity().empty() && !entry.player().empty(), " ", entry.player()));
  }
}

std::string EntryLines(const google::protobuf::RepeatedPtrField<v1::Entry>& entries) {
  std::string text;
  for (const v1::Entry& entry : entries) {
    std::string line =
        absl::StrCat(TimeOf(entry.at_us()), "  ", If(!entry.world().empty(), entry.world(), "  "),
                     If(!entry.entity().empty(), entry.entity(), " "), WhatHappened(entry));
    for (const auto& [name, value] : Sorted(entry.fields()))
      absl::StrAppend(&line, ", ", name, " ", Show(value));
    absl::StrAppend(&line, "  (", entry.cause(), If(!entry.rule().empty(), ": ", entry.rule()),
                    If(!entry.caller().empty(), ", by ", entry.caller()),
                    If(!entry.receipt().empty(), ", receipt ", Quoted(entry.receipt())), ")");
    text += OneLine(line);
  }
  return text;
}

std::string StandingLines(const google::protobuf::RepeatedPtrField<v1::Standing>& standings,
                          std::string_view if_none) {
  std::string text;
  int place = 0;
  for (const v1::Standing& each : standings)
    text += OneLine(absl::StrCat(++place, "  ", each.entity(), "  ", Show(each.amount()),
                                 If(!each.player().empty(), "  (player ", each.player(), ")")));
  return standings.empty() ? std::string(if_none) : text;
}

std::string SaveLine(const v1::Save& save) {
  return OneLine(absl::StrCat(save.id(), "  ", TimeOf(save.at_us()), "  ", NameOf(save.reason()),
                              "  ", save.world()));
}

}  // namespace

std::string Describe(const v1::ListEntriesResponse& response) {
  return response.entries().empty()
             ? "no entry matches; names and IDs must be exact, with their capitals\n"
             : EntryLines(response.entries());
}

std::string Describe(const v1::ReadEntriesResponse& response) {
  return absl::StrCat(EntryLines(response.entries()), "cursor ", response.cursor(), "\n");
}

std::string Describe(const v1::ListHoldersResponse& response) {
  return StandingLines(response.holders(), "no character has an item of that name\n") +
         If(!response.next_page_token().empty(), "and more; raise --top\n");
}

std::string Describe(const v1::GetRankingResponse& response) {
  return StandingLines(response.standings(),
                       "no character has a recorded attribute of that name\n");
}

std::string Describe(const v1::ListSavesResponse& response) {
  std::string text = If(response.saves().empty(), "no character with that ID has a save\n");
  for (const v1::Save& save : response.saves()) text += SaveLine(save);
  return text + If(!response.next_page_token().empty(), "and older ones; raise --last\n");
}

std::string Describe(const v1::RestoreCharacterResponse& response) {
  const auto shown = [](const v1::Value& value) {
    return value.kind_case() == v1::Value::KIND_NOT_SET ? "none" : Show(value);
  };
  std::string text = "save " + SaveLine(response.save()) +
                     If(response.differences().empty(), "  no differences\n");
  for (const v1::Difference& each : response.differences()) {
    text += OneLine(absl::StrCat(
        "  ", NameOf(each.kind()), " ", each.name(),
        If(!each.instance().empty(), " [", each.instance(), "]"), ": saved ", shown(each.saved()),
        ", now ", shown(each.now()), ", restored ", shown(each.restored()),
        If(each.changed_hands(), each.kind() == v1::Difference::KIND_ITEM
                                     ? "; it has changed hands"
                                     : "; more was given away than can be taken back"),
        If(!each.given_to().empty(), ", to ", each.given_to())));
  }
  return text;
}

std::string Describe(const v1::EraseSubjectResponse& response) {
  return absl::StrCat("erased the characters ", ShowList(response.characters()), " and ",
                      Counted(response.entries(), "entry", "entries"), "\n",
                      If(!response.replay_logs().empty(), "dropped the replay logs of ",
                         ShowList(response.replay_logs()), "\n"));
}

}  // namespace arbiter::cli
