#include "engine/compiler/pack/compile_upgrade.h"

#include <string>

#include "absl/container/btree_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"

namespace arbiter::engine {
namespace {

using Content = UpgradeRules::Content;
using Renames = absl::btree_map<Content, const schema::RedirectDef*>;

static_assert(static_cast<int>(ContentKind::kRow) + 1 == schema::DropDef::kRowsFieldNumber);
static_assert(static_cast<int>(ContentKind::kVariable) + 1 ==
              schema::RenamedDef::kVariablesFieldNumber);

void ReadDrops(const schema::DropDef& def, UpgradeRules& rules) {
  for (int kind = 0; kind < schema::DropDef::descriptor()->field_count(); ++kind) {
    for (const std::string& name :
         schema::DropDef::GetReflection()->GetRepeatedFieldRef<std::string>(
             def, schema::DropDef::descriptor()->field(kind))) {
      const auto content = static_cast<ContentKind>(kind);
      rules.dropped.emplace(content,
                            content == ContentKind::kTag ? absl::AsciiStrToLower(name) : name);
    }
  }
}

void ReadRenames(const schema::RenamedDef& def, Renames& renames, PackBuilder& builder) {
  const google::protobuf::Reflection& reflection = *schema::RenamedDef::GetReflection();
  for (int kind = 0; kind < schema::RenamedDef::descriptor()->field_count(); ++kind) {
    const google::protobuf::FieldDescriptor* field = schema::RenamedDef::descriptor()->field(kind);
    for (int i = 0; i < reflection.FieldSize(def, field); ++i) {
      const auto& rename = google::protobuf::DynamicCastMessage<schema::RedirectDef>(
          reflection.GetRepeatedMessage(def, field, i));
      if (rename.has_to() &&
          !renames.try_emplace({static_cast<ContentKind>(kind), rename.from()}, &rename).second)
        builder.Error(rename, absl::StrCat(Quoted(rename.from()), " is renamed twice"));
    }
  }
}

// A name may have been changed several times, and what it names may have been dropped since.
void Resolve(const Content& old, const Renames& renames, PackBuilder& builder) {
  Pack& pack = builder.pack();
  const auto& [kind, name] = old;
  const schema::RedirectDef* step = renames.at(old);
  // A variable's name is local to its effect or item, so others may still use the old name.
  if (kind != ContentKind::kVariable && pack.Declares(kind, name)) {
    builder.Error(*step, absl::StrCat(Quoted(name), " is still among the ", KeyOf(kind),
                                      "; an old name cannot be used again"));
    return;
  }
  for (size_t steps = 0; steps < renames.size(); ++steps) {
    if (pack.Declares(kind, step->to())) {
      pack.upgrade.renamed[old] = step->to();
      return;
    }
    if (pack.upgrade.dropped.contains({kind, step->to()})) {
      pack.upgrade.dropped.insert(old);
      return;
    }
    const auto next = renames.find({kind, step->to()});
    if (next == renames.end()) break;
    step = next->second;
  }
  builder.Error(step->to(), absl::StrCat(Quoted(step->to()), " is not among the ", KeyOf(kind)));
}

}  // namespace

void CompileUpgradeRules(const std::deque<schema::PackDef>& files, PackBuilder& builder) {
  UpgradeRules& rules = builder.pack().upgrade;
  Renames renames;
  for (const schema::PackDef& file : files) {
    ReadDrops(file.upgrade().drop(), rules);
    ReadRenames(file.upgrade().renamed(), renames, builder);
    for (const AttributeId attribute :
         builder.FindAll(builder.catalog().attributes, file.upgrade().shift()))
      rules.shifted.insert(attribute);
  }
  for (const auto& [old, rename] : renames) Resolve(old, renames, builder);
}

}  // namespace arbiter::engine
