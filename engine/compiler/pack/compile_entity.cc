// Archetypes, ability sets and experiences: what entities are given.

#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/compiler/pack/compile_definitions.h"

namespace arbiter::engine {
namespace {

template <typename Def>
AbilitySet CompileSetContents(const Def& def, PackBuilder& builder) {
  const Scope scope = builder.ScopeOf(Setting::kEntity);
  AbilitySet given{builder.FindAll(builder.pack().attribute_set_names, def.attribute_sets()),
                   builder.Tags(def.tags()), CompileGrants(def.abilities(), scope, builder)};
  for (const schema::StartingEffectDef& starting : def.effects()) {
    const std::optional<EffectId> effect =
        builder.Find(builder.catalog().effects, starting.effect());
    if (effect) builder.RequireValues(starting.effect(), *effect);
    given.effects.push_back({effect.value_or(EffectId{}), builder.Maybe(starting.level(), scope)});
  }
  return given;
}

}  // namespace

AbilitySet CompileAbilitySet(const schema::AbilitySetDef& def, PackBuilder& builder) {
  return CompileSetContents(def, builder);
}

Archetype CompileArchetype(const schema::ArchetypeDef& def, PackBuilder& builder) {
  const Pack& pack = builder.pack();
  const Scope scope = builder.ScopeOf(Setting::kEntity);
  Archetype archetype{
      CompileSetContents(def, builder),
      CompileAttributeFormulas(def.attributes(), scope, builder),
      builder.FindAll(pack.ability_set_names, def.ability_sets()),
      {.team = builder.Amount(def.team(), scope),
       .lifespan = builder.Seconds(def.lifespan(), scope, "lifespan", kShortestDuration),
       .properties = CompileProperties(def.properties(), scope, builder),
       .visible_to = IfGiven<Visibility>(def.visible_to()),
       .replication = IfGiven<Replication>(def.replication()),
       .shape = builder.Maybe(def.shape(), scope, Type::kShape)},
      builder.Find(pack.relationships_names, def.tag_relationships()),
  };
  archetype.follows_owner = def.follows_owner();
  CompileStartingItems(def, archetype, builder);
  // An unknown set may be the one that has the attribute.
  if (std::ssize(archetype.attribute_sets) != def.attribute_sets_size() ||
      std::ssize(archetype.ability_sets) != def.ability_sets_size() || def.attributes().empty())
    return archetype;
  Archetype given{{archetype.attribute_sets}, {}, archetype.ability_sets};
  builder.Later([&def, &pack, &builder, given = std::move(given)] {
    for (const schema::NamedFormula& base : def.attributes()) {
      const std::optional<AttributeId> attribute = pack.catalog.attributes.Find(base.name());
      if (attribute && !pack.Gives(given, *attribute))
        builder.Error(base, absl::StrCat("none of this archetype's attribute_sets",
                                         def.ability_sets().empty() ? "" : " or ability_sets",
                                         " has ", base.name()));
    }
  });
  return archetype;
}

Experience CompileExperience(const schema::ExperienceDef& def, PackBuilder& builder) {
  const Pack& pack = builder.pack();
  const Scope scope = builder.ScopeOf(Setting::kEntity);
  Experience experience{.includes = builder.FindAll(pack.experience_names, def.includes()),
                        .game = builder.FindAll(pack.ability_set_names, def.game()),
                        .on_start = CompileHook(def.on_start(), scope, builder),
                        .on_end = CompileHook(def.on_end(), scope, builder)};
  for (const schema::ExperienceDef::Grant& grant : def.grants()) {
    experience.grants.push_back({builder.FindAll(pack.ability_set_names, grant.ability_sets()),
                                 builder.Find(pack.catalog.archetypes, grant.archetype()),
                                 builder.Maybe(grant.if_(), scope, Type::kBoolean)});
  }
  return experience;
}

std::vector<PropertyFormula> CompileProperties(const Defs<schema::NamedFormula>& defs,
                                               const Scope& scope, PackBuilder& builder) {
  std::vector<PropertyFormula> formulas;
  for (const schema::NamedFormula& def : defs) {
    if (const std::optional<PropertyId> property =
            builder.Find(builder.catalog().properties, def.name()))
      formulas.push_back(
          {*property,
           builder.Maybe(def.formula(), scope, builder.catalog().property_types[*property].type)});
  }
  return formulas;
}

std::vector<AbilityGrant> CompileGrants(const Defs<schema::GrantDef>& defs, const Scope& scope,
                                        PackBuilder& builder) {
  std::vector<AbilityGrant> grants;
  for (const schema::GrantDef& def : defs) {
    if (def.has_removal() && scope.setting != Setting::kEffect)
      builder.ErrorAtKey(def, schema::GrantDef::kRemovalFieldNumber,
                         "removal is for an effect's grants");
    auto [ability, which] = builder.NameOrFormula(
        builder.catalog().abilities, Type::ListOf(Type::kAbility), def.ability(), scope);
    if (which != nullptr && scope.setting != Setting::kEffect)
      builder.Error(def.ability(),
                    "only an effect or a step can grant an ability that a formula gives");
    grants.push_back({ability.value_or(AbilityId{}), builder.Maybe(def.level(), scope),
                      builder.Find(builder.catalog().tags, def.input()),
                      builder.Maybe(def.source_object(), scope, Type::kEntity),
                      FromSchema<GrantRemoval>(def.removal()), which});
    if (ability && def.has_input()) builder.NoteInput(*ability);
  }
  return grants;
}

}  // namespace arbiter::engine
