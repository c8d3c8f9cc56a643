#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/btree_map.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "common/names.h"
#include "engine/compiler/advice/advice.h"

namespace arbiter::engine {
namespace {

using Steps = google::protobuf::RepeatedPtrField<schema::StepDef>;

// The nodes of the graph, labelled as the warning prints them.
std::string Start(std::string_view ability) { return absl::StrCat("ability ", Quoted(ability)); }
std::string Application(std::string_view effect) { return absl::StrCat("effect ", Quoted(effect)); }
std::string Write(std::string_view attribute) { return absl::StrCat("a write to ", attribute); }

// Whether the steps after this one may run later, or not at all.
bool Interrupts(const schema::StepDef& step) {
  const bool leaves = step.has_end() || step.has_abort() || step.has_refuse() || step.has_fail() ||
                      step.has_break_();
  return leaves || (step.has_wait() && step.wait() != "0") || step.has_play() ||
         step.has_wait_until() || step.has_wait_event() || step.has_wait_effect() ||
         step.has_wait_ability() || step.has_wait_input() || step.has_wait_targets() ||
         !step.parallel().empty() || !step.race().empty() ||
         absl::c_any_of(step.then(), Interrupts) || absl::c_any_of(step.else_(), Interrupts) ||
         absl::c_any_of(step.do_(), Interrupts) ||
         absl::c_any_of(step.uncancellable(), Interrupts) ||
         absl::c_any_of(step.atomic(), Interrupts);
}

// The graph of which rules trigger which others, unconditionally and immediately.
class Consequences {
 public:
  explicit Consequences(const WrittenRules& rules) : rules_(rules), tags_(rules.pack.catalog.tags) {
    for (const schema::PackDef& file : rules.files) {
      for (const schema::AbilityDef& ability : file.abilities()) Add(ability);
      for (const schema::EffectDef& effect : file.effects()) Add(effect);
      for (const schema::AttributeSetDef& set : file.attribute_sets()) {
        for (const schema::AttributeDef& attribute : set.attributes()) {
          Add(Write(attribute.name()), attribute.before_change());
          Add(Write(attribute.name()), attribute.on_execute());
        }
      }
    }
  }

  // A depth-first search, with its own stack since a chain can be as long as the pack.
  void ReportCycles(Diagnostics& diagnostics) const {
    absl::flat_hash_map<std::string_view, bool> on_path;
    for (const auto& [root, unused] : links_) {
      if (!on_path.try_emplace(root, true).second) continue;
      std::vector<Visit> path = {{root, LinksOf(root)}};
      while (!path.empty()) {
        absl::Span<const Link>& left = path.back().left;
        if (left.empty()) {
          on_path[path.back().cause] = false;
          path.pop_back();
          continue;
        }
        const Link& link = left.front();
        left.remove_prefix(1);
        if (const auto [seen, is_new] = on_path.try_emplace(link.result, true); is_new) {
          path.push_back({link.result, LinksOf(link.result)});
        } else if (seen->second) {
          diagnostics.Warn(link.where, Describe(path, link.result));
        }
      }
    }
  }

 private:
  struct Link {
    std::string result;
    Location where;
  };
  struct Visit {
    std::string_view cause;
    absl::Span<const Link> left;
  };

  static std::string Describe(absl::Span<const Visit> path, std::string_view again) {
    constexpr size_t kMaxShown = 12;
    std::string text = "this may loop: ";
    path.remove_prefix(std::ranges::find(path, again, &Visit::cause) - path.begin());
    for (const Visit& visit : path.subspan(0, kMaxShown))
      absl::StrAppend(&text, visit.cause, " -> ");
    return absl::StrCat(text, path.size() > kMaxShown ? "... -> " : "", again,
                        "; break the circle with an if, a cooldown or a wait");
  }

  absl::Span<const Link> LinksOf(std::string_view cause) const {
    const auto found = links_.find(cause);
    return found == links_.end() ? absl::Span<const Link>() : found->second;
  }

  void Connect(const std::string& cause, std::string result, const auto& part) {
    links_[cause].push_back({std::move(result), rules_.places.Of(part)});
  }

  // The node for an event or a tag gain. An exact tag's node links to those of its parent tags.
  std::string Tagged(std::string_view kind, const std::string& name, bool exact) {
    const auto label = [&](TagId tag, bool very) {
      return absl::StrCat(kind, " ", tags_.Name(tag), very ? "" : ".*");
    };
    const TagId tag = tags_.Find(name).value_or(TagId{});
    std::string result = label(tag, exact);
    if (exact && !links_.contains(result)) {
      for (std::optional<TagId> above = tag; above; above = tags_.Parent(*above))
        Connect(result, label(*above, false), name);
    }
    return result;
  }

  void Add(const std::string& cause, const Steps& steps) {
    for (const schema::StepDef& step : steps) {
      if (step.has_send()) Connect(cause, Tagged("event", step.send().event(), true), step);
      if (step.has_add_tag()) Connect(cause, Tagged("tag", step.add_tag().tag(), true), step);
      if (step.has_change()) Connect(cause, Write(step.change().attribute()), step);
      if (step.apply().has_effect()) Connect(cause, Application(step.apply().effect()), step);
      if (step.activate().has_ability() && !step.activate().has_after())
        Connect(cause, Start(step.activate().ability()), step);
      if (step.redirect().has_attribute()) Connect(cause, Write(step.redirect().attribute()), step);
      for (const schema::StepDef::Branch& branch : step.parallel()) Add(cause, branch.steps());
      Add(cause, step.do_());
      Add(cause, step.uncancellable());
      Add(cause, step.atomic());
      if (Interrupts(step)) return;
    }
  }

  // Whether the ability is blocked by a tag that it grants, adds, or gets from its own effect.
  bool BlocksItself(const schema::AbilityDef& def) const {
    const Pack& pack = rules_.pack;
    const Ability& ability =
        pack.abilities[pack.catalog.abilities.Find(def.name()).value_or(AbilityId{})];
    std::vector<TagId> given = ability.grants_tags;
    for (const schema::StepDef& step : def.steps()) {
      if (const std::optional<TagId> tag = tags_.Find(step.add_tag().tag())) given.push_back(*tag);
      if (const std::optional<EffectId> effect = pack.catalog.effects.Find(step.apply().effect()))
        absl::c_copy(pack.effects[*effect].grants_tags, std::back_inserter(given));
    }
    return tags_.FirstMatch(given, ability.relations.owner.forbidden).has_value();
  }

  void Add(const schema::AbilityDef& def) {
    if (def.has_activate_if() || def.has_cooldown() || def.has_cooldown_effect() ||
        !def.cost().empty() || def.has_cost_effect() || !def.item_cost().empty() ||
        BlocksItself(def))
      return;
    Add(Start(def.name()), def.steps());
    for (const schema::TriggerDef& trigger : def.triggers()) {
      if (trigger.has_if_()) continue;
      if (trigger.has_event())
        Connect(Tagged("event", trigger.event(), trigger.exact()), Start(def.name()), trigger);
      // A tag must be lost before it can be gained again.
      const auto removes = [&](const schema::StepDef& step) {
        return absl::EqualsIgnoreCase(step.remove_tag().tag(), trigger.tag_added());
      };
      if (trigger.has_tag_added() && absl::c_any_of(def.steps(), removes))
        Connect(Tagged("tag", trigger.tag_added(), false), Start(def.name()), trigger);
    }
  }

  void Add(const schema::EffectDef& def) {
    for (const schema::ReactionDef& reaction : def.reactions()) {
      if (reaction.has_if_()) continue;
      if (reaction.has_before()) Add(Write(reaction.before()), reaction.steps());
      if (reaction.has_after()) Add(Write(reaction.after()), reaction.steps());
      if (reaction.has_event()) Add(Tagged("event", reaction.event(), false), reaction.steps());
    }
    if (def.has_apply_if() || def.has_chance()) return;
    const std::string cause = Application(def.name());
    Add(cause, def.on_apply());
    if (def.has_duration() && !(def.has_period() && def.tick_on_apply())) return;
    Add(cause, def.on_execute());
    for (const schema::ModifierDef& modifier : def.modifiers()) {
      if (!modifier.has_if_()) Connect(cause, Write(modifier.attribute()), modifier);
    }
  }

  const WrittenRules& rules_;
  const TagRegistry& tags_;
  absl::btree_map<std::string, std::vector<Link>> links_;
};

}  // namespace

void WarnOfLoops(const WrittenRules& rules, Diagnostics& diagnostics) {
  Consequences(rules).ReportCycles(diagnostics);
}

}  // namespace arbiter::engine
