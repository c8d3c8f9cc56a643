#include "engine/compiler/pack/inspect.h"

#include "absl/strings/str_cat.h"
#include "engine/formula/compile.h"
#include "engine/model/pack.h"
#include "engine/model/state_view.h"
#include "engine/render/render.h"
#include "engine/values/refusal.h"

namespace arbiter::engine {
namespace {

bool TakesBareNames(Type type) {
  return type.is_content() || (type.is_collection() && type != Type::kEntities);
}

std::optional<Type> TypeOf(const Wanted& wanted, const Catalog& catalog) {
  switch (wanted.kind) {
    case Wanted::Kind::kAnything:
      break;
    case Wanted::Kind::kNumber:
    case Wanted::Kind::kSeconds:
      return Type::kNumber;
    case Wanted::Kind::kEntity:
      return Type::kEntity;
    case Wanted::Kind::kShape:
      return Type::kShape;
    case Wanted::Kind::kInstance:
      return Type::kInstance;
    case Wanted::Kind::kItemVariable:
      if (const auto known = catalog.item_variable_types.find(wanted.other);
          known != catalog.item_variable_types.end())
        return known->second;
      break;
    case Wanted::Kind::kLike: {
      const Type type =
          CompileFormula(wanted.other, {.catalog = &catalog, .setting = Setting::kQuery})
              .formula.type();
      if (TakesBareNames(type)) return type;
      break;
    }
    case Wanted::Kind::kParameter:
      if (const std::optional<AbilityId> ability = catalog.abilities.Find(wanted.ability)) {
        for (const Variable& parameter : catalog.ability_parameters[*ability]) {
          if (parameter.name == wanted.other && TakesBareNames(*parameter.type))
            return parameter.type;
        }
      }
      break;
    case Wanted::Kind::kProperty:
      if (const std::optional<PropertyId> property = catalog.properties.Find(wanted.other))
        return catalog.property_types[*property].type;
  }
  return std::nullopt;
}

std::optional<v1::Value> ConstantOf(const Pack& pack, const Formula& formula) {
  if (formula.Uses({Formula::Op::kNamed, Formula::Op::kNamedInstance}) || formula.searches ||
      formula.reads_time())
    return std::nullopt;
  const WorldState nowhere(pack, {});
  Budget budget({});
  const StateView view(nowhere, budget);
  const OrRefusal<Value> value = Evaluator(pack.catalog, view).Any(formula, {});
  if (!value.ok()) return std::nullopt;
  v1::Value rendered;
  Render(*value, nowhere, rendered);
  return rendered;
}

}  // namespace

std::vector<std::pair<std::string_view, size_t>> CountDefinitions(const Pack& pack) {
  return {{"tags", pack.catalog.tags.size()},
          {"curves", pack.catalog.curves.size()},
          {"attributes", pack.attributes.size()},
          {"effects", pack.written_effects},
          {"abilities", pack.abilities.size()},
          {"archetypes", pack.archetypes.size()},
          {"items", pack.items.size()}};
}

bool SendsMail(const Pack& pack) { return pack.sends_mail; }

bool HasArchetype(const Pack& pack, std::string_view name) {
  return pack.catalog.archetypes.Find(name).has_value();
}

std::optional<std::string> AttributeSetOf(const Pack& pack, std::string_view attribute) {
  const std::optional<AttributeId> id = pack.catalog.attributes.Find(attribute);
  for (size_t i = 0; id && i < pack.attribute_sets.size(); ++i) {
    if (const auto set = static_cast<AttributeSetId>(i); pack.SetsHave({set}, *id))
      return pack.Name(set);
  }
  return std::nullopt;
}

std::string SpellingOfTag(const Pack& pack, std::string_view tag) {
  const std::optional<TagId> id = pack.catalog.tags.Find(tag);
  return id ? pack.Name(*id) : std::string(tag);
}

CheckedQuery CheckQuery(const Pack& pack, std::string_view formula, const Wanted& wanted) {
  const Scope scope{.catalog = &pack.catalog,
                    .setting = Setting::kQuery,
                    .is_time = wanted.kind == Wanted::Kind::kSeconds};
  const CompiledFormula compiled = CompileFormula(formula, scope, TypeOf(wanted, pack.catalog));
  CheckedQuery checked;
  for (const FormulaError& error : compiled.errors)
    checked.errors.emplace_back(error.offset, error.message);
  if (!checked.errors.empty()) return checked;
  checked.constant = ConstantOf(pack, compiled.formula);
  checked.text = compiled.formula.nodes.back().op == Formula::Op::kAtEntity
                     ? absl::StrCat("(", formula, ").position")
                     : std::string(formula);

  return checked;
}

absl::StatusOr<Micros> ReadDate(std::string_view text) {
  if (const std::optional<Time> date = ParseDate(text)) return *date;
  return absl::InvalidArgumentError(kDateAdvice);
}

absl::StatusOr<Micros> LengthOfTime(double seconds) {
  const OrRefusal<Time> time = CheckedTime(seconds, "time", Time(0));
  if (!time.ok()) return absl::InvalidArgumentError(time.refusal().message);
  return *time;
}

}  // namespace arbiter::engine
