// What each name of one version of a pack is in another.
//
// An older pack cannot know what came after it. So both are asked: going back, the newer one's
// renamings count in reverse, and what either lets be dropped may be.

#ifndef ARBITER_ENGINE_UPGRADE_CORRESPONDENCE_H_
#define ARBITER_ENGINE_UPGRADE_CORRESPONDENCE_H_

#include <optional>
#include <string>
#include <vector>

#include "engine/pack/pack.h"

namespace arbiter::engine {

class Correspondence {
 public:
  Correspondence(const Pack& from, const Pack& to);

  const Pack& from() const { return from_; }
  const Pack& to() const { return to_; }

  // Nothing if the other pack has no such thing.
  std::optional<std::string> Find(ContentKind kind, const std::string& name) const;
  // Among the variables of one effect or item.
  std::optional<std::string> FindVariable(const std::string& name,
                                          const std::vector<std::string>& among) const;

  std::optional<TagId> Find(TagId id) const { return In(to_.catalog.tags, ContentKind::kTag, id); }
  std::optional<AttributeId> Find(AttributeId id) const {
    return In(to_.catalog.attributes, ContentKind::kAttribute, id);
  }
  std::optional<AttributeSetId> Find(AttributeSetId id) const {
    return In(to_.attribute_set_names, ContentKind::kAttributeSet, id);
  }
  std::optional<EffectId> Find(EffectId id) const {
    return In(to_.catalog.effects, ContentKind::kEffect, id);
  }
  std::optional<AbilityId> Find(AbilityId id) const {
    return In(to_.catalog.abilities, ContentKind::kAbility, id);
  }
  std::optional<ArchetypeId> Find(ArchetypeId id) const {
    return In(to_.catalog.archetypes, ContentKind::kArchetype, id);
  }
  std::optional<AbilitySetId> Find(AbilitySetId id) const {
    return In(to_.ability_set_names, ContentKind::kAbilitySet, id);
  }
  std::optional<ExperienceId> Find(ExperienceId id) const {
    return In(to_.experience_names, ContentKind::kExperience, id);
  }
  std::optional<ItemId> Find(ItemId id) const {
    return In(to_.catalog.items, ContentKind::kItem, id);
  }
  std::optional<ContainerId> Find(ContainerId id) const {
    return In(to_.catalog.containers, ContentKind::kContainer, id);
  }

  // `name` is the first pack's.
  bool MayDrop(ContentKind kind, const std::string& name) const;

 private:
  template <typename Table, typename Id>
  std::optional<Id> In(const Table& table, ContentKind kind, Id id) const {
    const std::optional<std::string> name = Find(kind, from_.Name(id));
    return name ? table.Find(*name) : std::nullopt;
  }

  // The names that it may have had before, or have since.
  std::vector<std::string> Aliases(ContentKind kind, const std::string& name) const;

  const Pack& from_;
  const Pack& to_;
  absl::btree_multimap<UpgradeRules::Content, std::string> former_names_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_UPGRADE_CORRESPONDENCE_H_
