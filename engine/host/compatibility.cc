#include "engine/host/compatibility.h"

#include <optional>

#include "absl/types/span.h"
#include "engine/upgrade/findings.h"
#include "engine/upgrade/run_layout.h"

namespace arbiter::engine {

std::vector<std::string> IncompatibleContent(const Pack& from, const Pack& to) {
  using enum ContentKind;
  const NameMapping names(from, to);
  std::vector<std::string> found;
  const auto check = [&](ContentKind kind, absl::Span<const std::string> all) {
    for (const std::string& name : all) {
      if (!names.Find(kind, name) && !names.MayDrop(kind, name))
        found.push_back(Mention(kind, name));
    }
  };
  const Catalog& catalog = from.catalog;
  check(kAttribute, catalog.attributes.names());
  for (const std::string& name : catalog.attributes.names()) {
    const AttributeId before = *catalog.attributes.Find(name);
    const std::optional<AttributeId> after = names.Find(before);
    const auto has_own_base = [](const auto& attribute) {
      return !attribute.meta && !attribute.derived;
    };
    if (after && has_own_base(from.attributes[before]) && !has_own_base(to.attributes[*after]) &&
        !names.MayDrop(kAttribute, name))
      found.push_back(Mention(kAttribute, name));
  }
  check(kProperty, catalog.properties.names());
  check(kEffect, absl::MakeSpan(catalog.effects.names()).first(from.written_effects));
  check(kAbility, catalog.abilities.names());
  check(kArchetype, catalog.archetypes.names());
  check(kAbilitySet, from.ability_set_names.names());
  check(kExperience, from.experience_names.names());
  check(kItem, catalog.items.names());
  check(kContainer, catalog.containers.names());
  for (size_t i = 0; i < catalog.tags.size(); ++i) check(kTag, {from.Name(static_cast<TagId>(i))});
  for (const std::string& name : catalog.abilities.names()) {
    const AbilityId ability = *catalog.abilities.Find(name);
    const Program& program = from.abilities[ability].program;
    const std::optional<AbilityId> other = names.Find(ability);
    if ((program.Has<WaitStep>() || program.Has<PlayStep>()) && other &&
        !LayoutsMatch(from, ability, to, *other) && !names.MayDrop(kRun, name))
      found.push_back(Mention(kRun, name));
  }
  return found;
}

}  // namespace arbiter::engine
