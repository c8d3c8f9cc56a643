#include "absl/strings/str_cat.h"
#include "engine/pack/compile_definitions.h"

namespace arbiter::engine {

Archetype CompileArchetype(const v1::ArchetypeDef& def, PackBuilder& builder) {
  const Pack& pack = builder.pack();
  const Scope scope = builder.ScopeOf(Setting::kAttribute);
  Archetype archetype{
      .attribute_sets = builder.FindAll(pack.attribute_set_names, def.attribute_sets()),
      .attributes = CompileAttributeFormulas(def.attributes(), scope, builder),
      .tags = builder.Tags(def.tags()),
      .abilities = CompileGrants(def.abilities(), scope, builder),
      .effects = builder.FindAll(pack.catalog.effects, def.effects()),
  };
  // An unknown set may be the one that has the attribute.
  if (std::ssize(archetype.attribute_sets) != def.attribute_sets_size()) return archetype;
  for (const v1::NamedFormula& base : def.attributes()) {
    const std::optional<AttributeId> attribute = pack.catalog.attributes.Find(base.name());
    if (attribute && !pack.SetsHave(archetype.attribute_sets, *attribute)) {
      builder.Error(base,
                    absl::StrCat("none of this archetype's attribute_sets has ", base.name()));
    }
  }
  return archetype;
}

}  // namespace arbiter::engine
