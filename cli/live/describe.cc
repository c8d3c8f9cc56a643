#include "cli/live/describe.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "cli/scenario/trace_text.h"
#include "cli/scenario/value_text.h"
#include "engine/text/names.h"
#include "google/protobuf/text_format.h"

namespace arbiter::cli {
namespace {

using absl::StrAppend;
using absl::StrCat;

template <typename Key, typename Value>
std::map<Key, Value> Sorted(const google::protobuf::Map<Key, Value>& map) {
  return {map.begin(), map.end()};
}

std::string Seconds(int64_t microseconds) {
  return Show(static_cast<double>(microseconds) / 1e6) + "s";
}

// Nothing, if the part does not apply.
template <typename... Pieces>
std::string If(bool applies, const Pieces&... pieces) {
  return applies ? StrCat(pieces...) : "";
}

std::string Variables(const google::protobuf::Map<std::string, double>& variables) {
  std::string text;
  for (const auto& [name, value] : Sorted(variables))
    StrAppend(&text, ", ", name, " ", Show(value));
  return text;
}

std::string Line(const v1::World& world) {
  return StrCat(world.id(), ": ", Counted(world.entity_count(), "entity", "entities"), " at ",
                Seconds(world.time_us()), If(world.clock() == v1::CLOCK_MANUAL, ", manual clock"),
                If(world.pace().paused(), ", paused"), If(world.recorded(), ", recorded"),
                If(world.expire_after_us() != 0, ", expires after ",
                   Seconds(world.expire_after_us()), " unused"),
                ", pack ", world.pack_id());
}

std::string Line(const v1::Entity& entity) {
  const v1::Ties& ties = entity.ties();
  return StrCat(entity.id(), If(!entity.archetype().empty(), " (", entity.archetype(), ")"),
                If(entity.has_position(), " at ", Show(entity.position())),
                If(!ties.player().empty(), ", player ", engine::Quoted(ties.player())),
                If(ties.team() != 0, ", team ", ties.team()),
                If(!ties.owner().empty(), ", owner ", ties.owner()),
                If(!ties.avatar().empty(), ", avatar ", ties.avatar()),
                If(ties.character(), ", a character"), If(ties.offline(), ", offline"));
}

std::string Line(const v1::ActiveEffect& effect, int64_t now_us) {
  const int64_t left_us =
      effect.expires_at_us() > 0 ? effect.expires_at_us() - now_us : effect.remaining_us();
  const std::string left = effect.clock().empty() ? Seconds(left_us)
                                                  : StrCat(Show(static_cast<double>(left_us) / 1e6),
                                                           " of ", effect.clock());
  return StrCat(effect.effect(), If(effect.stacks() > 1, " x", effect.stacks()),
                If(!effect.source().empty(), " from ", effect.source()),
                If(left_us > 0, ", ", left, " left"), If(effect.inhibited(), ", inhibited"),
                Variables(effect.variables()));
}

std::string Line(const v1::ItemStack& stack) {
  return StrCat(stack.count(), " ", stack.item(), Variables(stack.variables()));
}

std::string Line(const v1::Refusal& refusal) {
  return StrCat(NameOf(refusal.reason()), ": ", refusal.message());
}

std::string Line(const v1::Completion& completion) {
  std::string text = StrCat(NameOf(completion.ending()),
                            If(completion.has_refusal(), ", ", Line(completion.refusal())));
  for (const auto& [name, value] : Sorted(completion.result()))
    StrAppend(&text, ", ", name, " ", Show(value));
  return text;
}

std::string Slot(const v1::SlotChanged& change) {
  return StrCat(change.container(), "[", change.slot(), "] ");
}

// Any event at all, in Protocol Buffers' text format.
std::string Plainly(v1::Event event) {
  event.clear_time_us();
  event.clear_request_id();
  event.clear_entity();
  event.clear_audience();
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseUtf8StringEscaping(true);
  std::string text;
  std::ignore = printer.PrintToString(event, &text);
  return std::string(absl::StripTrailingAsciiWhitespace(text));
}

std::string Line(const v1::Event& event) {
  switch (event.kind_case()) {
    case v1::Event::kCompletion:
      return Line(event.completion());
    case v1::Event::kAttributeChanged:
      return StrCat(event.attribute_changed().attribute(), " ",
                    Show(event.attribute_changed().previous()), " -> ",
                    Show(event.attribute_changed().current()));
    case v1::Event::kTagChanged:
      return StrCat("tag ", event.tag_changed().tag(), " x", event.tag_changed().count());
    case v1::Event::kEffectAdded:
      return "gets " + Line(event.effect_added(), event.time_us());
    case v1::Event::kEffectChanged:
      return "has " + Line(event.effect_changed(), event.time_us());
    case v1::Event::kEffectRemoved:
      return "loses " + event.effect_removed().effect();
    case v1::Event::kAbilityStarted:
      return "starts " + event.ability_started().ability();
    case v1::Event::kAbilityEnded:
      return StrCat(event.ability_ended().ability(), " ", NameOf(event.ability_ended().ending()));
    case v1::Event::kCue:
      return StrCat("cue ", event.cue().tag(), " ", NameOf(event.cue().phase()));
    case v1::Event::kEventSent:
      return "gets the event " + event.event_sent().event();
    case v1::Event::kTraced:
      return StrCat("traced, in ", event.traced().lines_size(), " lines that --json shows");
    case v1::Event::kSpawned:
      return "spawned " + Line(event.spawned());
    case v1::Event::kEntered:
      return "entered " + Line(event.entered());
    case v1::Event::kPackChanged:
      return "the pack is now " + event.pack_changed();
    case v1::Event::kMoved:
      return "moves to " + Show(event.moved());
    case v1::Event::kItemAdded:
      return Slot(event.item_added()) + Line(event.item_added().stack());
    case v1::Event::kItemChanged:
      return Slot(event.item_changed()) + Line(event.item_changed().stack());
    case v1::Event::kItemRemoved:
      return Slot(event.item_removed()) + "empty";
    default:
      return Plainly(event);
  }
}

template <typename Rows, typename Format>
std::string Section(std::string_view title, const Rows& rows, Format line) {
  std::string text = If(!rows.empty(), "  ", title, "\n");
  for (const auto& row : rows) StrAppend(&text, "    ", line(row), "\n");
  return text;
}

std::string Containers(const v1::Entity& entity) {
  std::string text;
  for (const auto& [name, container] : Sorted(entity.containers())) {
    StrAppend(&text, "  ", name, ", ", Counted(container.slots(), "slot"),
              If(container.max_weight() > 0, ", weight up to ", Show(container.max_weight())),
              If(!container.open(), ", closed"), "\n");
    for (const auto& [slot, stack] : Sorted(container.stacks()))
      StrAppend(&text, "    [", slot, "] ", Line(stack), "\n");
  }
  return text;
}

}  // namespace

std::string Describe(const v1::CreateWorldResponse& response) {
  return Line(response.world()) + "\n";
}

std::string Describe(const v1::GetWorldResponse& response) { return Line(response.world()) + "\n"; }

std::string Describe(const v1::ListWorldsResponse& response) {
  std::string text;
  for (const std::string& world : response.worlds()) StrAppend(&text, world, "\n");
  return text;
}

std::string Describe(const v1::DeleteWorldResponse&) { return "deleted\n"; }

std::string Describe(const v1::ListPacksResponse& response) {
  std::string text;
  for (const v1::Publication& pack : response.packs()) {
    StrAppend(&text, pack.pack_id(), "  ",
              absl::FormatTime("%Y-%m-%d %H:%M:%SZ", absl::FromUnixMicros(pack.published_at_us()),
                               absl::UTCTimeZone()),
              If(!pack.name().empty(), "  ", pack.name(), If(!pack.current(), " (earlier)")), "\n");
  }
  return text;
}

std::string Describe(const v1::UpgradeWorldResponse& response) {
  const auto line = [](const v1::Consequence& each) {
    return StrCat(each.text(), If(!each.entity().empty(), " (", each.entity(),
                                  If(each.count() > 1, " and ", each.count() - 1, " more"), ")"));
  };
  return StrCat(Line(response.world()), "\n", Section("changes", response.changes(), line),
                Section("refused, since", response.losses(), line));
}

std::string Describe(const v1::ImportResponse& response) {
  return StrCat(If(!response.entity().empty(), response.entity(), " is in "),
                Line(response.world()), "\n");
}

std::string Describe(const v1::LocateEntityResponse& response) {
  switch (response.state()) {
    case v1::LocateEntityResponse::STATE_PARKED:
      return StrCat("parked in ", response.world(), "\n");
    case v1::LocateEntityResponse::STATE_IN_TRANSIT:
      return StrCat("on its way from ", response.world(), " to ", response.to(), "\n");
    case v1::LocateEntityResponse::STATE_GONE:
      return StrCat("gone; it was last in ", response.world(), "\n");
    default:
      return StrCat("in ", response.world(), "\n");
  }
}

std::string Describe(const v1::GetEntityResponse& response) {
  const v1::Entity& entity = response.entity();
  const auto attribute = [](const auto& row) {
    const auto& [name, value] = row;
    return StrCat(name, " ", Show(value.current()),
                  If(value.base() != value.current(), ", base ", Show(value.base())));
  };
  const auto tag = [](const auto& row) { return row.first + If(row.second > 1, " x", row.second); };
  const auto property = [](const auto& row) { return StrCat(row.first, " ", Show(row.second)); };
  const auto effect = [&](const v1::ActiveEffect& row) { return Line(row, response.time_us()); };
  const auto ability = [](const v1::Grant& row) {
    return StrCat(row.ability(), If(row.level() != 1, ", level ", Show(row.level())),
                  If(!row.input().empty(), ", on ", row.input()));
  };
  return StrCat(
      Line(entity), "\n", Section("attributes", Sorted(entity.attributes()), attribute),
      Section("tags", Sorted(entity.tags()), tag),
      Section("properties", Sorted(entity.properties()), property),
      Section("effects", entity.effects(), effect), Section("abilities", entity.grants(), ability),
      Section("running", entity.runs(), std::mem_fn(&v1::Run::ability)), Containers(entity));
}

std::string Describe(const v1::ListEntitiesResponse& response) {
  std::string text;
  for (const v1::Entity& entity : response.entities()) StrAppend(&text, Line(entity), "\n");
  return text;
}

std::string Describe(const v1::EvaluateResponse& response) {
  std::string text;
  for (const v1::Value& value : response.values()) StrAppend(&text, Show(value), "\n");
  return text;
}

std::string Describe(const v1::ExecuteResponse& response) {
  const v1::Outcome& outcome = response.outcome();
  std::ostringstream text;
  PrintTrace(outcome.trace(), "", text);
  if (outcome.has_completion()) {
    text << Line(outcome.completion());
  } else if (outcome.accepted() && outcome.request_id().empty()) {
    text << "it would be accepted";
  } else if (outcome.accepted()) {
    text << "running, as request " << outcome.request_id();
  } else {
    text << "refused, " << Line(outcome.refusal());
  }
  return text.str() + "\n";
}

std::string Describe(const v1::WatchResponse& response) {
  std::string text;
  if (response.snapshot().has_world()) text = Line(response.snapshot().world()) + "\n";
  for (const v1::Event& event : response.events()) {
    absl::StrAppendFormat(&text, "%9.3fs  %-8s  %-10s %s\n",
                          static_cast<double>(event.time_us()) / 1e6,
                          event.request_id().substr(0, 8), event.entity(), Line(event));
  }
  return text;
}

}  // namespace arbiter::cli
