#include "engine/compiler/pack/imports.h"

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/compiler/pack/load.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace arbiter::engine {
namespace {

using testing::HasSubstr;

// Each attribute's base and bounds, and then each archetype's values. Or the errors.
std::string Load(std::string_view rules) {
  PackFiles files;
  for (const auto& [path, text] : std::to_array<std::pair<std::string_view, std::string_view>>(
           {{"p.yaml", rules},
            {"a.csv",
             "---,BaseValue,MinValue,MaxValue\nLife.Health,100,-5,150\nLife.Damage,0\nMove.Speed,"
             "1e-7"},
            {"b.csv", "---,BaseValue\nLife.Health,40"}})) {
    v1::PackFile& file = *files.Add();
    file.set_path(path);
    file.set_text(text);
  }
  Diagnostics diagnostics;
  const std::shared_ptr<const Pack> pack = LoadPack(files, "id", diagnostics);
  if (pack == nullptr) return diagnostics.ToString();
  std::string out;
  for (size_t i = 0; i < pack->attributes.size(); ++i) {
    const auto id = static_cast<AttributeId>(i);
    const Attribute& attribute = pack->attributes[id];
    absl::StrAppend(&out, pack->Name(id), "=", attribute.base.constant.value());
    if (attribute.min) absl::StrAppend(&out, ">", attribute.min->constant.value());
    if (attribute.max) absl::StrAppend(&out, "<", attribute.max->constant.value());
    out += " ";
  }
  for (size_t i = 0; i < pack->archetypes.size(); ++i) {
    for (const auto& [attribute, value] : pack->archetypes[static_cast<ArchetypeId>(i)].attributes)
      absl::StrAppend(&out, "[", pack->Name(attribute), "=", value.constant.value(), "]");
  }
  return out;
}

TEST(AttributeImport, DeclaresAttributesWithBoundsOnlyIfAsked) {
  EXPECT_EQ(Load("import: {attributes: [a.csv]}"), "Health=100 Damage=0 Speed=1e-07 ");
  EXPECT_EQ(Load("import: {attributes: [{file: a.csv, bounds: true, prefix: My}]}"),
            "MyHealth=100>-5<150 MyDamage=0 MySpeed=1e-07 ");
}

TEST(AttributeImport, FillsInWhatThePackDeclares) {
  EXPECT_EQ(Load("{import: {attributes: [a.csv]}, attribute_sets: {Life: {Health: {min: 0}, "
                 "Damage: {meta: true}}}}"),
            "Health=100>0 Damage=0 Speed=1e-07 ");
}

TEST(AttributeImport, CanBeForOneArchetype) {
  EXPECT_EQ(Load("import: {attributes: [a.csv, {file: b.csv, archetype: Orc}]}"),
            "Health=100 Damage=0 Speed=1e-07 [Health=40]");
  EXPECT_EQ(Load("{import: {attributes: [{file: b.csv, archetype: Orc}]}, archetypes: {Orc: "
                 "{attribute_sets: [Life]}}}"),
            "Health=0 [Health=40]");
}

TEST(AttributeImport, NamesBothPlacesOfAClash) {
  EXPECT_THAT(Load("import: {attributes: [a.csv, b.csv]}"),
              HasSubstr("b.csv:2:1: Health has another base at a.csv:2:1; remove that, or import"));
  EXPECT_THAT(Load("{attribute_sets: {Body: {Health: 1}}, import: {attributes: [b.csv]}}"),
              HasSubstr("b.csv:2:1: Health is already in the set Body, at p.yaml:1:26"));
  EXPECT_THAT(Load("import: {curves: [{file: b.csv, bounds: true}]}"),
              HasSubstr("are for an attribute table"));
}

}  // namespace
}  // namespace arbiter::engine
