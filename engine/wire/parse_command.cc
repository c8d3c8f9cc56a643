#include "engine/wire/parse_command.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/text/names.h"

namespace arbiter::engine {
namespace {

using NumbersByName = google::protobuf::Map<std::string, double>;

// Remembers the first error, and goes on with stand-ins so that each command reads as one
// expression.
class CommandParser {
 public:
  explicit CommandParser(const Pack& pack) : pack_(pack), catalog_(pack.catalog) {}

  absl::StatusOr<Command> Parse(const v1::Command& message) {
    Command command;
    if (message.has_advance()) {
      command = Advance(message.advance());
    } else if (message.has_atomic()) {
      command = Atomic(message.atomic());
    } else {
      command = ParseAction(message);
    }
    if (!error_.ok()) return error_;
    return command;
  }

 private:
  Action ParseAction(const v1::Command& message) {
    switch (message.kind_case()) {
      case v1::Command::kActivate:
        return Activate(message.activate());
      case v1::Command::kCancel:
        return CancelCommand{
            Id("cancel.entity", message.cancel().entity()),
            Content("cancel.ability", catalog_.abilities, message.cancel().ability())};
      case v1::Command::kApply:
        return Apply(message.apply());
      case v1::Command::kRemove:
        return RemoveCommand{Content("remove.effect", catalog_.effects, message.remove().effect()),
                             Id("remove.target", message.remove().target()),
                             message.remove().stacks() == 0
                                 ? std::nullopt
                                 : std::optional(message.remove().stacks())};
      case v1::Command::kSend:
        return Send(message.send());
      case v1::Command::kAddTag:
        return LooseTagCommand{Id("add_tag.entity", message.add_tag().entity()),
                               Content("add_tag.tag", catalog_.tags, message.add_tag().tag()),
                               true};
      case v1::Command::kRemoveTag:
        return LooseTagCommand{Id("remove_tag.entity", message.remove_tag().entity()),
                               Content("remove_tag.tag", catalog_.tags, message.remove_tag().tag()),
                               false};
      case v1::Command::kSet:
        return SetCommand{Id("set.entity", message.set().entity()),
                          Content("set.attribute", catalog_.attributes, message.set().attribute()),
                          Finite("set.base", message.set().base())};
      case v1::Command::kMove:
        return Move(message.move());
      case v1::Command::kSpawn:
        return Spawn(message.spawn());
      case v1::Command::kDespawn:
        return DespawnCommand{Id("despawn.entity", message.despawn().entity())};
      case v1::Command::kAdvance:
      case v1::Command::kAtomic:
        Fail(message.has_advance() ? "advance" : "atomic", "cannot be part of an atomic group");
        break;
      case v1::Command::KIND_NOT_SET:
        Fail("command", "is empty; set one of its kinds, such as activate");
        break;
    }
    return {};
  }

  ActivateCommand Activate(const v1::Activate& message) {
    ActivateCommand command{Id("activate.entity", message.entity()),
                            Content("activate.ability", catalog_.abilities, message.ability())};
    if (!Fits("activate.targets", message.targets())) return {};
    for (const std::string& target : message.targets())
      command.targets.push_back(Id("activate.targets", target));
    return command;
  }

  ApplyCommand Apply(const v1::Apply& message) {
    return {Content("apply.effect", catalog_.effects, message.effect()),
            Id("apply.target", message.target()),
            message.source().empty() ? message.target() : Id("apply.source", message.source()),
            message.has_level() ? Finite("apply.level", message.level().value()) : 1,
            Values("apply.values", message.values())};
  }

  SendCommand Send(const v1::Send& message) {
    return {Content("send.event", catalog_.tags, message.event()),
            Id("send.target", message.target()),
            message.source().empty() ? message.target() : Id("send.source", message.source()),
            Finite("send.amount", message.amount()), Values("send.values", message.values())};
  }

  MoveCommand Move(const v1::Move& message) {
    MoveCommand command;
    if (!Fits("move.positions", message.positions())) return {};
    for (const auto& [entity, position] : message.positions()) {
      command.positions.emplace_back(Id("move.positions", entity),
                                     Point("move.positions", position));
    }
    std::ranges::sort(command.positions, {}, [](const auto& entry) { return entry.first; });
    return command;
  }

  SpawnCommand Spawn(const v1::Spawn& message) {
    SpawnCommand command{Id("spawn.entity", message.entity())};
    if (!message.archetype().empty())
      command.archetype = Content("spawn.archetype", pack_.archetype_names, message.archetype());
    if (message.has_position()) command.position = Point("spawn.position", message.position());
    Archetype& extras = command.extras;
    extras.attribute_sets =
        ContentList("spawn.attribute_sets", pack_.attribute_set_names, message.attribute_sets());
    extras.tags = ContentList("spawn.tags", catalog_.tags, message.tags());
    extras.effects = ContentList("spawn.effects", catalog_.effects, message.effects());
    if (!Fits("spawn.abilities", message.abilities())) return {};
    for (const v1::Spawn::Ability& grant : message.abilities()) {
      extras.abilities.push_back(
          {Content("spawn.abilities.ability", catalog_.abilities, grant.ability()),
           Formula::Constant(
               grant.has_level() ? Finite("spawn.abilities.level", grant.level().value()) : 1)});
    }
    for (const auto& [name, base] : message.attributes()) {
      const AttributeId attribute = Content("spawn.attributes", catalog_.attributes, name);
      if (!error_.ok()) break;
      if (pack_.attributes[attribute].meta) {
        Fail("spawn.attributes", absl::StrCat(name, " is a meta attribute, which holds no value"));
      } else if (!pack_.SetsHave(extras.attribute_sets, attribute) &&
                 !(command.archetype &&
                   pack_.SetsHave(pack_.archetypes[*command.archetype].attribute_sets,
                                  attribute))) {
        Fail("spawn.attributes", absl::StrCat("none of the entity's attribute sets has ", name));
      }
      extras.attributes.push_back({attribute, Formula::Constant(Finite("spawn.attributes", base))});
    }
    return command;
  }

  AtomicCommand Atomic(const v1::Atomic& message) {
    AtomicCommand command;
    if (!Fits("atomic.commands", message.commands())) return {};
    for (const v1::Command& inner : message.commands()) {
      Action action = ParseAction(inner);
      if (!error_.ok()) {
        error_ = absl::InvalidArgumentError(
            absl::StrCat("atomic.commands[", command.actions.size(), "].", error_.message()));
        break;
      }
      command.actions.push_back(std::move(action));
    }
    return command;
  }

  AdvanceCommand Advance(const v1::Advance& message) {
    const google::protobuf::Duration& by = message.by();
    if (!message.has_by()) {
      Fail("advance.by", "is required");
    } else if (by.seconds() < 0 || by.nanos() < 0 || by.nanos() > 999'999'999 ||
               by.seconds() >
                   std::chrono::duration_cast<std::chrono::seconds>(kLongestTime).count()) {
      Fail("advance.by", "must be from 0 to 100 years");
    } else {
      return {std::chrono::seconds(by.seconds()) + Time((by.nanos() + 500) / 1000)};
    }
    return {};
  }

  std::string_view Id(std::string_view field, const std::string& id) {
    error_.Update(CheckId(field, id));
    return id;
  }

  template <typename Table,
            typename ContentId = decltype(std::declval<Table>().Find(""))::value_type>
  ContentId Content(std::string_view field, const Table& table, const std::string& name) {
    if (const auto id = table.Find(name)) return *id;
    if (error_.ok()) Fail(field, name.empty() ? "is required" : table.Unknown(name));
    return {};
  }

  template <typename Table,
            typename ContentId = decltype(std::declval<Table>().Find(""))::value_type>
  std::vector<ContentId> ContentList(std::string_view field, const Table& table,
                                     const google::protobuf::RepeatedPtrField<std::string>& names) {
    std::vector<ContentId> ids;
    if (!Fits(field, names)) return ids;
    for (const std::string& name : names) ids.push_back(Content(field, table, name));
    return ids;
  }

  double Finite(std::string_view field, double number) {
    if (!std::isfinite(number)) Fail(field, "must be a finite number");
    return number;
  }

  Position Point(std::string_view field, const v1::Position& point) {
    for (const double coordinate : {point.x(), point.y(), point.z()}) {
      if (!(std::abs(coordinate) <= kLargestCoordinate)) {
        Fail(field,
             absl::StrCat("a coordinate must be a number within ", kLargestCoordinate, " of 0"));
      }
    }
    return {point.x(), point.y(), point.z()};
  }

  CallerValues Values(std::string_view field, const NumbersByName& numbers) {
    CallerValues values;
    if (!Fits(field, numbers, kMaxCallerValues)) return values;
    for (const auto& [name, number] : numbers)
      values.push_back({std::string(Id(field, name)), Finite(field, number)});
    std::ranges::sort(values, {}, &CallerValue::name);
    return values;
  }

  template <typename List>
  bool Fits(std::string_view field, const List& list, size_t limit = kMaxListLength) {
    if (std::cmp_greater(list.size(), limit))
      Fail(field, absl::StrCat("has ", list.size(), " entries; the limit is ", limit));
    return error_.ok();
  }

  void Fail(std::string_view field, std::string_view why) {
    error_.Update(absl::InvalidArgumentError(absl::StrCat(field, ": ", why)));
  }

  const Pack& pack_;
  const Catalog& catalog_;
  absl::Status error_;
};

}  // namespace

absl::StatusOr<Command> ParseCommand(const v1::Command& message, const Pack& pack) {
  return CommandParser(pack).Parse(message);
}

}  // namespace arbiter::engine
