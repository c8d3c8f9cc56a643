// A game's rules, compiled. A pack never changes, so any number of worlds and threads can share
// one. pack_schema.proto says what each field means to a designer.

#ifndef ARBITER_ENGINE_PACK_PACK_H_
#define ARBITER_ENGINE_PACK_PACK_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "engine/formula/catalog.h"
#include "engine/formula/formula.h"
#include "engine/formula/scope.h"
#include "engine/pack/program.h"
#include "engine/values/aspects.h"
#include "engine/values/ids.h"

namespace arbiter::engine {

// Each enum below lists the values of its schema enum, in the same order.

struct Attribute {
  Formula base = Formula::Constant(0);
  std::optional<Formula> min;
  std::optional<Formula> max;
  bool bounds_hold_base = true;
  bool meta = false;
  Program on_execute;

  Aspects bound_reads = 0;
};

enum class ModifierOp : uint8_t { kAdd, kMultiply, kDivide, kCompound, kAddFinal, kOverride };

struct Modifier {
  AttributeId attribute{};
  ModifierOp op = ModifierOp::kAdd;
  uint32_t channel = 0;
  Formula value;
};

struct Stacking {
  enum class By : uint8_t { kTarget, kSource };
  enum class Duration : uint8_t { kRefresh, kKeep, kExtend };
  enum class Period : uint8_t { kReset, kKeep };
  enum class Expiry : uint8_t { kClear, kRemoveOne, kRefresh };
  enum class Overflow : uint8_t { kRefresh, kDeny, kClear };

  By by{};
  uint32_t limit = 0;  // 0 is none.
  Duration duration{};
  Period period{};
  Expiry expiry{};
  Overflow overflow{};
  Program on_overflow;
};

struct AbilityGrant {
  AbilityId ability{};
  Formula level = Formula::Constant(1);
};

struct Effect {
  enum class Lifetime : uint8_t { kInstant, kTimed, kInfinite };
  enum class Resume : uint8_t { kKeep, kReset, kTick };

  Lifetime lifetime = Lifetime::kInstant;
  Formula duration;
  std::optional<Formula> period;
  bool tick_on_apply = true;
  Resume period_on_resume{};
  std::vector<Modifier> modifiers;
  std::vector<TagId> grants_tags;
  std::vector<TagId> own_and_granted_tags;
  std::vector<AbilityGrant> grants_abilities;
  std::optional<Formula> apply_if;
  std::optional<Formula> active_while;
  std::optional<Formula> remove_when;
  std::optional<Formula> chance;
  std::vector<TagId> immunity;
  EffectQuery removes;
  std::optional<Stacking> stacking;
  std::vector<TagId> cues;
  Program on_apply;
  Program on_execute;
  Program on_expire;
  Program on_remove;
  Program on_end;

  Captures captures;
  Aspects modifies = 0;  // By lasting modifiers.
  Reads modifier_reads;  // Of lasting modifiers.
  Reads condition_reads;

  // Whether its modifiers shape current values, as opposed to writing bases.
  bool modifiers_last() const { return lifetime != Lifetime::kInstant && !period; }
  bool follows_source() const { return (modifier_reads.source | condition_reads.source) != 0; }
};

struct AttributeFormula {
  AttributeId attribute{};
  Formula value;
};

struct Trigger {
  enum class Kind : uint8_t { kEvent, kTagAdded, kTagPresent };

  Kind kind{};
  TagId tag{};

  bool operator==(const Trigger&) const = default;
};

struct Ability {
  enum class Instancing : uint8_t { kPerEntity, kPerExecution };

  std::vector<TagId> tags;
  std::vector<TagId> grants_tags;
  std::vector<TagId> requires_tags;
  std::vector<TagId> blocked_by_tags;
  std::vector<TagId> blocks;
  std::vector<TagId> cancels;
  std::vector<AttributeFormula> cost;
  std::optional<EffectId> cost_effect;
  // With `cooldown`, the effect is the ability's own, which the pack gets for it: `cooldown(Name)`.
  std::optional<EffectId> cooldown_effect;
  std::optional<Formula> cooldown;
  std::vector<Trigger> triggers;
  Instancing instancing{};
  bool retrigger = false;
  Program body;

  bool commits_at_start = true;
};

struct Archetype {
  std::vector<AttributeSetId> attribute_sets;
  std::vector<AttributeFormula> attributes;
  std::vector<TagId> tags;
  std::vector<AbilityGrant> abilities;
  std::vector<EffectId> effects;
};

struct Pack {
  std::string id;

  Catalog catalog;
  NameTable<AttributeSetId> attribute_set_names{"attribute set"};
  NameTable<ArchetypeId> archetype_names{"archetype"};

  IdVector<AttributeId, Attribute> attributes;
  IdVector<AttributeSetId, std::vector<AttributeId>> attribute_sets;
  IdVector<EffectId, Effect> effects;
  IdVector<AbilityId, Ability> abilities;
  IdVector<ArchetypeId, Archetype> archetypes;

  size_t written_effects = 0;               // Without abilities' own cooldowns.
  absl::flat_hash_set<TagId> trigger_tags;  // Of `tag_added` and `tag_present`.

  bool SetsHave(const std::vector<AttributeSetId>& sets, AttributeId attribute) const {
    return absl::c_any_of(sets, [&](AttributeSetId set) {
      return absl::c_linear_search(attribute_sets[set], attribute);
    });
  }

  const std::string& Name(TagId tag) const { return catalog.tags.Name(tag); }
  const std::string& Name(AttributeId attribute) const {
    return catalog.attributes.Name(attribute);
  }
  const std::string& Name(EffectId effect) const { return catalog.effects.Name(effect); }
  const std::string& Name(AbilityId ability) const { return catalog.abilities.Name(ability); }
  const std::string& Name(ArchetypeId archetype) const { return archetype_names.Name(archetype); }
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_PACK_PACK_H_
