// The tags that a pack declares: dotted names that ignore case and imply their parents.
//
//   TagRegistry tags;
//   TagId stunned = *tags.Declare("State.Stunned");
//   tags.Matches(stunned, *tags.Find("state"));  // true

#ifndef ARBITER_ENGINE_VALUES_TAG_REGISTRY_H_
#define ARBITER_ENGINE_VALUES_TAG_REGISTRY_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "engine/values/ids.h"

namespace arbiter::engine {

class TagRegistry {
 public:
  // Declares a tag and its parents. A tag that is already declared keeps its first spelling.
  absl::StatusOr<TagId> Declare(std::string_view name);

  // Makes Find return `tag` for `old_name`, which must be unknown. Declare no tags after this.
  void Redirect(std::string_view old_name, TagId tag);

  std::optional<TagId> Find(std::string_view name) const;
  // The message for a name that Find does not know.
  std::string Unknown(std::string_view name) const;

  const std::string& Name(TagId tag) const { return names_[tag]; }
  std::optional<TagId> Parent(TagId tag) const { return parents_[tag]; }
  size_t size() const { return names_.size(); }

  // Whether `tag` is `pattern` or lies below it.
  bool Matches(TagId tag, TagId pattern) const;
  // The first of `patterns` that any of `tags` matches.
  std::optional<TagId> FirstMatch(absl::Span<const TagId> tags,
                                  absl::Span<const TagId> patterns) const;

 private:
  IdVector<TagId, std::string> names_;
  IdVector<TagId, std::optional<TagId>> parents_;
  absl::flat_hash_map<std::string, TagId> by_lower_case_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_TAG_REGISTRY_H_
