#include "engine/pack/compile_rules.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/pack/compile_definitions.h"
#include "engine/text/names.h"

namespace arbiter::engine {
namespace {

// Each definition with its ID. A duplicate has none, and is compiled only for its errors.
template <typename Id, typename Def>
using Declared = std::vector<std::pair<std::optional<Id>, const Def*>>;

class RulesCompiler {
 public:
  explicit RulesCompiler(PackBuilder& builder) : builder_(builder), pack_(builder.pack()) {}

  void Declare(const v1::PackDef& file) {
    for (const std::string& tag : file.tags()) builder_.DeclareTag(tag, builder_.places().Of(tag));
    for (const v1::CurveDef& curve : file.curves()) DeclareCurve(curve);
    for (const v1::AttributeSetDef& set : file.attribute_sets()) DeclareAttributeSet(set);
    for (const v1::EffectDef& effect : file.effects())
      Declare(effect, pack_.catalog.effects, pack_.effects, effects_);
    for (const v1::AbilityDef& ability : file.abilities()) {
      Declare(ability, pack_.catalog.abilities, pack_.abilities, abilities_);
    }
    for (const v1::ArchetypeDef& archetype : file.archetypes()) {
      Declare(archetype, pack_.archetype_names, pack_.archetypes, archetypes_);
    }
  }

  // Each kind is checked against those before it.
  void Define() {
    pack_.written_effects = pack_.effects.size();
    for (const auto& [id, ability] : abilities_) {
      if (id && ability->has_cooldown()) DeclareOwnCooldown(*ability);
    }
    Define(attributes_, pack_.attributes, CompileAttribute);
    Define(effects_, pack_.effects, CompileEffect);
    Define(abilities_, pack_.abilities, CompileAbility);
    Define(archetypes_, pack_.archetypes, CompileArchetype);
  }

 private:
  template <typename Id, typename Def, typename Compiled>
  std::optional<Id> Declare(const Def& def, NameTable<Id>& names, IdVector<Id, Compiled>& compiled,
                            Declared<Id, Def>& declared) {
    const std::optional<Id> id =
        def.has_name() ? builder_.Declare(names, def.name(), builder_.places().Of(def))
                       : std::nullopt;
    if (id) compiled.Add({});
    declared.emplace_back(id, &def);
    return id;
  }

  template <typename Id, typename Def, typename Compiled>
  void Define(const Declared<Id, Def>& declared, IdVector<Id, Compiled>& compiled,
              Compiled (*compile)(const Def&, PackBuilder&)) {
    for (const auto& [id, def] : declared) {
      Compiled result = compile(*def, builder_);
      if (id) compiled[*id] = std::move(result);
    }
  }

  void DeclareCurve(const v1::CurveDef& curve) {
    // An empty catalog keeps a curve from depending on the order in which curves are declared.
    static const Catalog& no_names = *new Catalog;
    const auto constant = [&](const std::string& text) -> std::optional<double> {
      const std::optional<Formula> formula = builder_.Number(text, {.catalog = &no_names});
      if (formula && !formula->constant) builder_.Error(text, "this is not a finite number");
      return formula ? formula->constant : std::nullopt;
    };
    std::vector<Curve::Key> keys;
    for (const v1::NamedFormula& key : curve.keys()) {
      const std::optional<double> input = constant(key.name());
      const std::optional<double> value = constant(key.formula());
      if (input && value) keys.push_back({*input, *value});
    }
    if (curve.keys().empty())
      builder_.Error(curve, "a curve needs at least one key, as in {1: 10, 3: 30}");
    builder_.DeclareCurve(curve.name(), builder_.places().Of(curve), std::move(keys));
  }

  void DeclareAttributeSet(const v1::AttributeSetDef& set) {
    std::vector<AttributeId> members;
    for (const v1::AttributeDef& attribute : set.attributes()) {
      if (!IsIdentifier(attribute.name())) {
        builder_.Error(attribute,
                       absl::StrCat("formulas could not read ", Quoted(attribute.name()),
                                    "; use letters, digits and _, starting with a letter"));
      }
      if (const auto id =
              Declare(attribute, pack_.catalog.attributes, pack_.attributes, attributes_)) {
        members.push_back(*id);
      }
    }
    if (builder_.Declare(pack_.attribute_set_names, set.name(), builder_.places().Of(set))) {
      pack_.attribute_sets.Add(std::move(members));
    }
  }

  void DeclareOwnCooldown(const v1::AbilityDef& ability) {
    const std::string name = OwnCooldownName(ability.name());
    if (pack_.catalog.effects.Find(name)) {
      builder_.Error(ability.cooldown(), absl::StrCat("this cooldown is the effect ", Quoted(name),
                                                      ", so no other effect can have that name"));
      return;
    }
    pack_.catalog.effects.Add(name);
    pack_.effects.Add({.lifetime = Effect::Lifetime::kTimed});
  }

  PackBuilder& builder_;
  Pack& pack_;
  Declared<AttributeId, v1::AttributeDef> attributes_;
  Declared<EffectId, v1::EffectDef> effects_;
  Declared<AbilityId, v1::AbilityDef> abilities_;
  Declared<ArchetypeId, v1::ArchetypeDef> archetypes_;
};

}  // namespace

void CompileRules(const std::deque<v1::PackDef>& files, PackBuilder& builder) {
  RulesCompiler compiler(builder);
  for (const v1::PackDef& file : files) compiler.Declare(file);
  compiler.Define();
}

}  // namespace arbiter::engine
