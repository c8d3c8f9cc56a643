#include "engine/upgrade/findings.h"

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/names.h"

namespace arbiter::engine {

void Findings::Drop(std::string_view entity, ContentKind kind, const std::string& name,
                    std::string_view why) {
  const std::string what = absl::StrCat(Mention(kind, name), " ", why);
  if (names_.MayDrop(kind, name)) {
    Note(entity, what + (kind == ContentKind::kRun ? ", and is cancelled" : ", and is dropped"));
  } else if (on_loss_ == OnLoss::kSetAside && kind != ContentKind::kArchetype) {
    // An archetype is never left out: a pack that lacks it belongs to another game.
    Note(entity, what + ", and is left out");
  } else {
    Object(entity, absl::StrCat(what, "; to let it go, list it under upgrade.drop.", KeyOf(kind)));
  }
}

void Findings::Add(Tally& tally, std::string_view entity, std::string text) {
  Finding& finding = tally[text];
  // Count an entity once, even if the finding applies to several of its rows.
  if (finding.count > 0 && finding.latest == entity) return;
  finding.latest = entity;
  if (finding.count++ > 0) return;
  finding.text = std::move(text);
  finding.entity = entity;
}

std::vector<Finding> Findings::Listed(const Tally& tally) {
  std::vector<Finding> findings;
  for (const auto& [text, finding] : tally) findings.push_back(finding);
  return findings;
}

std::string Mention(ContentKind kind, std::string_view name) {
  constexpr auto kNouns = std::to_array<std::string_view>(
      {"attribute", "attribute set", "property", "effect", "ability", "archetype", "ability set",
       "experience", "item", "container", "variable", "tag", "a run of", "row"});
  static_assert(kNouns.size() == static_cast<size_t>(ContentKind::kRow) + 1);
  return absl::StrCat(kNouns[static_cast<size_t>(kind)], " ", Quoted(name));
}

std::string ToString(const std::vector<Finding>& findings) {
  return absl::StrJoin(findings, "\n", [](std::string* out, const Finding& finding) {
    if (!finding.entity.empty()) absl::StrAppend(out, Quoted(finding.entity));
    if (finding.count > 1) absl::StrAppend(out, " and ", finding.count - 1, " more");
    absl::StrAppend(out, finding.entity.empty() ? "" : ": ", finding.text);
  });
}

}  // namespace arbiter::engine
