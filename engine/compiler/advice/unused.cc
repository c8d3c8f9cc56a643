#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/names.h"
#include "engine/compiler/advice/advice.h"

namespace arbiter::engine {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Names are told apart by spelling alone, so a use of an effect also covers an ability of the same
// name. That can miss a warning, and never makes a false one.
class Mentions {
 public:
  void Add(std::string_view text) {
    if (!words_.emplace(text).second) return;
    const auto separates = [](char c) { return c != '.' && !IsWordByte(c); };
    if (absl::c_any_of(text, separates)) absl::StrAppend(&phrases_, text, "\n");
    while (!text.empty()) {
      const std::string_view path(text.begin(), absl::c_find_if(text, separates));
      words_.emplace(path);
      for (const std::string_view word : absl::StrSplit(path, '.')) words_.emplace(word);
      text.remove_prefix(std::min(path.size() + 1, text.size()));
    }
  }

  // `own_name` is the field, if any, that declares the message's name and so is not a use.
  void Add(const Message& message, std::string_view own_name) {
    const google::protobuf::Reflection& reflection = *message.GetReflection();
    std::vector<const FieldDescriptor*> fields;
    reflection.ListFields(message, &fields);
    for (const FieldDescriptor* field : fields) {
      if (field->name() == own_name) continue;
      const bool is_text = field->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
      if (!is_text && field->message_type() == nullptr) continue;
      if (!field->is_repeated()) {
        is_text ? Add(reflection.GetString(message, field))
                : Add(reflection.GetMessage(message, field), "");
        continue;
      }
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        is_text ? Add(reflection.GetRepeatedString(message, field, i))
                : Add(reflection.GetRepeatedMessage(message, field, i), OwnNameIn(*field));
      }
    }
  }

  void Add(const Sheet& sheet) {
    const auto add = [this](const std::vector<Sheet::Cell>& cells) {
      for (const Sheet::Cell& cell : cells) words_.insert(cell.values.begin(), cell.values.end());
    };
    add(sheet.across);
    for (const Sheet::Row& row : sheet.rows) add(row.cells);
  }

  bool Has(std::string_view name) const {
    return words_.contains(name) || (!IsIdentifier(name) && absl::StrContains(phrases_, name));
  }
  const absl::flat_hash_set<std::string>& words() const { return words_; }

 private:
  static std::string_view OwnNameIn(const FieldDescriptor& list) {
    const bool declares = list.containing_type() == schema::PackDef::descriptor() ||
                          list.containing_type() == schema::AttributeSetDef::descriptor();
    return declares ? "name" : "";
  }

  absl::flat_hash_set<std::string> words_;
  std::string phrases_;  // For names that are not single words.
};

// The tags that are mentioned, and their parents.
absl::flat_hash_set<TagId> TagsIn(const Mentions& mentions, const TagRegistry& tags) {
  absl::flat_hash_set<TagId> used;
  for (const std::string& word : mentions.words()) {
    for (std::optional<TagId> tag = tags.Find(word); tag; tag = tags.Parent(*tag))
      used.insert(*tag);
  }
  return used;
}

}  // namespace

void WarnOfUnused(const WrittenRules& rules, const std::vector<std::string>& scenarios,
                  Diagnostics& diagnostics) {
  Mentions mentions;
  for (const schema::PackDef& file : rules.files) mentions.Add(file, "tags");
  for (const std::string& text : scenarios) mentions.Add(text);
  for (const Sheet& sheet : rules.sheets) mentions.Add(sheet);
  const TagRegistry& tags = rules.pack.catalog.tags;
  const absl::flat_hash_set<TagId> used_tags = TagsIn(mentions, tags);

  for (const schema::PackDef& file : rules.files) {
    const auto warn = [&](std::string_view kind, const std::string& name) {
      const Location where = rules.places.Of(name);
      // What is imported, or comes from a row, is exempt.
      if (where.file != rules.places.Of(file).file) return;
      diagnostics.Warn(where,
                       absl::StrCat("no rule or scenario uses the ", kind, " ", Quoted(name)));
    };
    const auto check = [&](std::string_view kind, const auto& defs) {
      for (const auto& def : defs) {
        if (!mentions.Has(def.name())) warn(kind, def.name());
      }
    };
    for (const std::string& tag : file.tags()) {
      if (!used_tags.contains(tags.Find(tag).value_or(TagId{})) && !mentions.Has(tag))
        warn("tag", tag);
    }
    for (const schema::AttributeSetDef& set : file.attribute_sets()) {
      if (mentions.Has(set.name())) {
        check("attribute", set.attributes());
      } else {
        warn("attribute set", set.name());
      }
    }
    // Archetypes, experiences and items are what a game server starts from.
    check("curve", file.curves());
    check("formula", file.formulas());
    check("property", file.properties());
    check("effect", file.effects());
    check("ability", file.abilities());
    check("ability set", file.ability_sets());
    check("montage", file.montages());
    check("container", file.containers());
    check("table of tag relationships", file.tag_relationships());
  }
}

}  // namespace arbiter::engine
