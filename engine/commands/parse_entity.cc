#include "engine/commands/parse_entity.h"

#include <memory>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/commands/parse_items.h"
#include "engine/commands/parse_value.h"
#include "engine/formula/compile.h"

namespace arbiter::engine {
namespace {

class EntityParser {
 public:
  EntityParser(FieldReader& in, const Pack& pack) : in_(in), pack_(pack), catalog_(pack.catalog) {}

  SpawnCommand Read(const v1::Spawn& message) {
    SpawnCommand command{in_.Id("entity", message.entity()),
                         in_.Optional("archetype", catalog_.archetypes, message.archetype()),
                         SettingsOf(message)};
    if (!message.player().empty())
      command.settings.rest.player = in_.Id("player", message.player());
    if (message.has_position())
      command.settings.rest.position = in_.Point("position", message.position());
    if (message.has_facing())
      command.settings.rest.facing = in_.Direction("facing", message.facing());
    Archetype& extras = command.extras;
    extras.attribute_sets =
        in_.List("attribute_sets", pack_.attribute_set_names, message.attribute_sets());
    extras.tags = in_.List("tags", catalog_.tags, message.tags());
    extras.ability_sets = in_.List("ability_sets", pack_.ability_set_names, message.ability_sets());
    ReadEffects(message, extras);
    ReadStartingItems(in_, pack_, message, extras);
    if (!in_.Fits("abilities", message.abilities())) return {};
    for (const v1::Spawn::Ability& grant : message.abilities()) {
      const Name object = in_.OptionalId("abilities.source_object", grant.source_object());
      extras.abilities.push_back(
          {in_.Content("abilities.ability", catalog_.abilities, grant.ability()),
           grant.has_level() ? Constant("abilities.level", grant.level().value()) : nullptr,
           in_.Optional("abilities.input", catalog_.tags, grant.input()),
           object.empty() ? nullptr : std::make_shared<Formula>(Formula::Entity(object))});
    }
    for (const auto& [name, base] : message.attributes()) ReadBase(name, base, command);
    return command;
  }

  ModifyCommand Read(const v1::Modify& message) {
    ModifyCommand command{in_.Id("entity", message.entity()), SettingsOf(message)};
    if (message.has_offline()) command.settings.rest.offline = message.offline().value();
    if (message.has_player())
      command.settings.rest.player = in_.OptionalId("player", message.player().value());
    return command;
  }

 private:
  void ReadEffects(const v1::Spawn& message, Archetype& extras) {
    absl::flat_hash_map<EffectId, MaybeFormula> levels;
    for (const EffectId effect : in_.List("effects", catalog_.effects, message.effects())) {
      extras.effects.push_back({effect});
      levels[effect];
    }
    for (const auto& [name, level] : message.effect_levels()) {
      const auto listed = levels.find(in_.Content("effect_levels", catalog_.effects, name));
      if (listed == levels.end()) {
        in_.Fail("effect_levels", absl::StrCat(Quoted(name), " is not among the effects"));
        return;
      }
      listed->second = Constant("effect_levels", level);
    }
    for (StartingEffect& starting : extras.effects) starting.level = levels[starting.effect];
  }

  void ReadBase(const std::string& name, double base, SpawnCommand& command) {
    const AttributeId attribute = ReadWritable(in_, pack_, "attributes", name);
    if (!in_.error().ok()) return;
    if (pack_.attributes[attribute].meta) {
      in_.Fail("attributes", absl::StrCat(name, " is a meta attribute, which holds no value"));
    } else if (!pack_.Gives(command.extras, attribute) &&
               !(command.archetype &&
                 pack_.Gives(pack_.archetypes[*command.archetype], attribute))) {
      in_.Fail("attributes", absl::StrCat("none of the entity's attribute sets has ", name));
    }
    command.extras.attributes.push_back(
        {attribute, Formula::Constant(in_.Finite("attributes", base))});
  }

  NamedSettings SettingsOf(const auto& message) {
    NamedSettings settings{.owner = in_.OptionalId("owner", message.owner())};
    if (!v1::Visibility_IsValid(message.visible_to()))
      in_.Fail("visible_to", "is not one that this version knows");
    if (!v1::Replication_IsValid(message.replication()))
      in_.Fail("replication", "is not one that this version knows");
    if (message.visible_to() != 0)
      settings.rest.visible_to = static_cast<Visibility>(message.visible_to() - 1);
    if (message.replication() != 0)
      settings.rest.replication = static_cast<Replication>(message.replication() - 1);
    if (message.has_shape()) settings.rest.shape = in_.ShapeOf("shape", message.shape());
    if (message.has_team()) settings.rest.team = message.team().value();
    if (message.has_lifespan())
      settings.rest.lifespan = in_.Duration("lifespan", message.lifespan(), kShortestDuration);
    for (const auto& [name, value] : message.properties()) ReadProperty(name, value, settings);
    return settings;
  }

  void ReadProperty(const std::string& name, const v1::Value& value, NamedSettings& settings) {
    const PropertyId property = in_.Content("properties", catalog_.properties, name);
    if (!in_.error().ok()) return;
    const std::string field = absl::StrCat("properties.", name);
    const PropertyType& type = catalog_.property_types[property];
    NamedValue named = ReadValue(in_, pack_, field, type.type, value);
    if (const std::string why = type.Objection(named.value); !why.empty()) in_.Fail(field, why);
    settings.properties.emplace_back(property, std::move(named));
  }

  MaybeFormula Constant(std::string_view field, double number) {
    return std::make_shared<Formula>(Formula::Constant(in_.Finite(field, number)));
  }

  FieldReader& in_;
  const Pack& pack_;
  const Catalog& catalog_;
};

}  // namespace

SpawnCommand ReadSpawn(FieldReader& in, const Pack& pack, const v1::Spawn& message) {
  return EntityParser(in, pack).Read(message);
}

ModifyCommand ReadModify(FieldReader& in, const Pack& pack, const v1::Modify& message) {
  return EntityParser(in, pack).Read(message);
}

AttributeId ReadWritable(FieldReader& in, const Pack& pack, std::string_view field,
                         const std::string& name) {
  const AttributeId attribute = in.Content(field, pack.catalog.attributes, name);
  if (in.error().ok() && pack.attributes[attribute].derived)
    in.Fail(field, absl::StrCat(name, " is derived, so nothing can write it"));
  return attribute;
}

}  // namespace arbiter::engine
