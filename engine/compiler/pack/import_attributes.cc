#include "engine/compiler/pack/import_attributes.h"

#include <array>
#include <charconv>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"

namespace arbiter::engine {
namespace {

// Formats the number exactly, and with no exponent.
std::string AsFormula(double number) {
  std::array<char, 400> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), number, std::chars_format::fixed).ptr};
}

}  // namespace

AttributeImporter::AttributeImporter(std::deque<schema::PackDef>& rules, PackBuilder& builder)
    : rules_(rules), builder_(builder) {
  for (schema::PackDef& file : rules) {
    for (schema::AttributeSetDef& set : *file.mutable_attribute_sets()) {
      sets_.try_emplace(set.name(), &set);
      for (schema::AttributeDef& attribute : *set.mutable_attributes())
        attributes_.try_emplace(attribute.name(), Member{&set, &attribute});
    }
    for (schema::ArchetypeDef& archetype : *file.mutable_archetypes()) {
      archetypes_.try_emplace(archetype.name(), &archetype);
      for (schema::NamedFormula& value : *archetype.mutable_attributes())
        starting_values_.try_emplace({archetype.name(), value.name()}, &value);
    }
  }
}

void AttributeImporter::Label(auto& def, const std::string& name, const Location& where) {
  def.set_name(name);
  builder_.places().Set(&def, where);
  builder_.places().Set(&def.name(), where);
}

void AttributeImporter::Import(const schema::ImportDef::File& entry, const v1::PackFile& file) {
  std::vector<ImportedAttribute> rows =
      ReadAttributeTable(file.path(), file.text(), builder_.diagnostics());
  const auto is_bounded = [](const ImportedAttribute& row) { return row.min || row.max; };
  if (entry.bounds() && !rows.empty() && absl::c_none_of(rows, is_bounded))
    builder_.Error(entry, "this table has no MinValue or MaxValue to take bounds from");
  for (ImportedAttribute& row : rows) {
    row.name.insert(0, entry.prefix());
    schema::AttributeDef* attribute = Declare(row);
    if (attribute == nullptr) continue;
    if (entry.bounds() && row.min) Fill(*attribute->mutable_min(), *row.min, "min", row);
    if (entry.bounds() && row.max) Fill(*attribute->mutable_max(), *row.max, "max", row);
    // Unreal's tables also list meta and derived attributes, at 0, though they hold no value.
    if ((attribute->meta() || attribute->has_derived()) && row.base == 0) continue;
    if (entry.has_archetype()) {
      GiveToArchetype(entry.archetype(), row);
    } else {
      Fill(*attribute->mutable_base(), row.base, "base", row);
    }
  }
}

schema::AttributeDef* AttributeImporter::Declare(const ImportedAttribute& row) {
  Member& member = attributes_[row.name];
  if (member.attribute == nullptr) {
    schema::AttributeSetDef*& set = sets_[row.set];
    if (set == nullptr) {
      set = rules_.back().add_attribute_sets();
      Label(*set, row.set, row.where);
    }
    member = {set, set->add_attributes()};
    Label(*member.attribute, row.name, row.where);
  }
  if (member.set->name() == row.set) return member.attribute;
  builder_.diagnostics().Error(
      row.where,
      absl::StrCat(row.name, " is already in the set ", member.set->name(), ", at ",
                   builder_.PlaceOf(*member.attribute), "; an attribute can be in only one"));
  return nullptr;
}

void AttributeImporter::GiveToArchetype(const std::string& name, const ImportedAttribute& row) {
  schema::ArchetypeDef*& archetype = archetypes_[name];
  if (archetype == nullptr) {
    archetype = rules_.back().add_archetypes();
    Label(*archetype, name, builder_.places().Of(name));
  }
  if (!absl::c_linear_search(archetype->attribute_sets(), row.set))
    archetype->add_attribute_sets(row.set);
  schema::NamedFormula*& value = starting_values_[{name, row.name}];
  if (value == nullptr) {
    value = archetype->add_attributes();
    Label(*value, row.name, row.where);
  }
  Fill(*value->mutable_formula(), row.base, "starting value in this archetype", row);
}

void AttributeImporter::Fill(std::string& field, double value, std::string_view what,
                             const ImportedAttribute& row) {
  if (field.empty()) {
    field = AsFormula(value);
    builder_.places().Set(&field, row.where);
  } else if (field != AsFormula(value)) {
    builder_.diagnostics().Error(
        row.where,
        absl::StrCat(
            row.name, " has another ", what, " at ", builder_.PlaceOf(field),
            what == "base" ? "; remove that, or import this table with an archetype" : ""));
  }
}

}  // namespace arbiter::engine
