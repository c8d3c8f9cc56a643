// Compiles one definition of each kind, once every name in the pack is declared.

#ifndef ARBITER_ENGINE_PACK_COMPILE_DEFINITIONS_H_
#define ARBITER_ENGINE_PACK_COMPILE_DEFINITIONS_H_

#include <string>
#include <string_view>
#include <vector>

#include "arbiter/v1/pack_schema.pb.h"
#include "engine/pack/pack.h"
#include "engine/pack/pack_builder.h"

namespace arbiter::engine {

template <typename Def>
using Defs = google::protobuf::RepeatedPtrField<Def>;

Attribute CompileAttribute(const v1::AttributeDef& def, PackBuilder& builder);
Effect CompileEffect(const v1::EffectDef& def, PackBuilder& builder);
Ability CompileAbility(const v1::AbilityDef& def, PackBuilder& builder);
Archetype CompileArchetype(const v1::ArchetypeDef& def, PackBuilder& builder);

// Only in Setting::kAbility may the steps wait or commit.
Program CompileSteps(const Defs<v1::StepDef>& defs, const Scope& scope, PackBuilder& builder);

std::vector<AbilityGrant> CompileGrants(const Defs<v1::GrantDef>& defs, const Scope& scope,
                                        PackBuilder& builder);
// For a cost or for starting bases, neither of which a meta attribute can have.
std::vector<AttributeFormula> CompileAttributeFormulas(const Defs<v1::NamedFormula>& defs,
                                                       const Scope& scope, PackBuilder& builder);

// The name of the effect that stands for an ability's `cooldown`.
std::string OwnCooldownName(std::string_view ability);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_PACK_COMPILE_DEFINITIONS_H_
