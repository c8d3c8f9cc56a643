#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/pack/compile_definitions.h"

namespace arbiter::engine {

Attribute CompileAttribute(const v1::AttributeDef& def, PackBuilder& builder) {
  const Scope scope = builder.ScopeOf(Setting::kAttribute);
  Attribute attribute{
      .base = builder.Number(def.base(), scope).value_or(Formula::Constant(0)),
      .min = builder.Number(def.min(), scope),
      .max = builder.Number(def.max(), scope),
      .bounds_hold_base = def.clamp() != v1::AttributeDef::CLAMP_CURRENT,
      .meta = def.meta(),
      .on_execute =
          CompileSteps(def.on_execute(), builder.ScopeOf(Setting::kAttributeHook), builder),
  };
  if (attribute.min) attribute.bound_reads |= attribute.min->reads.self;
  if (attribute.max) attribute.bound_reads |= attribute.max->reads.self;

  if (attribute.meta && (attribute.base.constant != 0 || def.has_min() || def.has_max())) {
    builder.Error(def, "a meta attribute always reads 0, so it takes no base, min or max");
  }
  if (attribute.min && attribute.max && attribute.max->constant &&
      attribute.min->constant > attribute.max->constant) {
    builder.Error(def.min(), "min is above max");
  }
  return attribute;
}

std::vector<AttributeFormula> CompileAttributeFormulas(const Defs<v1::NamedFormula>& defs,
                                                       const Scope& scope, PackBuilder& builder) {
  std::vector<AttributeFormula> formulas;
  for (const v1::NamedFormula& def : defs) {
    const std::optional<AttributeId> attribute =
        builder.Find(builder.catalog().attributes, def.name());
    std::optional<Formula> value = builder.Number(def.formula(), scope);
    if (attribute && builder.pack().attributes[*attribute].meta) {
      builder.Error(def, absl::StrCat(def.name(), " is a meta attribute, which holds no value"));
    } else if (attribute && value) {
      formulas.push_back({*attribute, *std::move(value)});
    }
  }
  return formulas;
}

}  // namespace arbiter::engine
