// A pack under construction, with the look-ups and checks that every kind of rule needs.
//
// A string passed here must be the schema message's own, since its address gives its location.
// After an error a method returns a harmless stand-in, so that compilation goes on to find the
// rest.

#ifndef ARBITER_ENGINE_COMPILER_PACK_PACK_BUILDER_H_
#define ARBITER_ENGINE_COMPILER_PACK_PACK_BUILDER_H_

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "common/names.h"
#include "engine/compiler/pack/written_rules.h"
#include "engine/compiler/yaml/diagnostics.h"
#include "engine/compiler/yaml/source_map.h"
#include "engine/formula/compile.h"
#include "engine/model/pack.h"
#include "engine/values/refusal.h"
#include "google/protobuf/message.h"
#include "google/protobuf/repeated_ptr_field.h"

namespace arbiter::engine {

// A value takes about 600 bytes while its pack is compiled, and a gateway has 1 GiB by default. A
// pack that is already stored may have more.
inline constexpr size_t kMaxPackValues = 1'000'000;

class PackBuilder {
 public:
  using Strings = google::protobuf::RepeatedPtrField<std::string>;

  struct Redirect {
    std::string from;
    std::string to;
    Location where;
    bool imported = false;  // If so, errors are only warnings: real projects have stale redirects.
  };

  PackBuilder(Pack& pack, Diagnostics& diagnostics) : pack_(pack), diagnostics_(diagnostics) {}

  Pack& pack() { return pack_; }
  Catalog& catalog() { return pack_.catalog; }
  SourceMap& places() { return places_; }
  // How many values the files have.
  size_t& values() { return values_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  Scope ScopeOf(Setting setting) const { return {.catalog = &pack_.catalog, .setting = setting}; }

  // The part's source location, as a trace shows it.
  std::string PlaceOf(const auto& part) const { return places_.Of(part).ToString(); }

  template <typename Part>
  void Error(const Part& part, std::string message) {
    diagnostics_.Error(places_.Of(part), std::move(message));
  }
  template <typename Message>
  void ErrorAtKey(const Message& message, int field, std::string text) {
    diagnostics_.Error(places_.OfKey(message, field), std::move(text));
  }

  const Declarations& declarations() const { return declared_; }

  void DeclareTag(std::string_view name, const Location& where);
  void DeclareRedirect(Redirect redirect) { redirects_.push_back(std::move(redirect)); }
  // Call this after every tag is declared.
  void ResolveRedirects();
  void DeclareCurve(std::string_view name, const Location& where, std::vector<Curve::Key> keys,
                    const Curve::Shape& shape);

  // Returns the new ID, or nothing if the name is taken or not allowed.
  template <typename Id>
  std::optional<Id> Declare(NameTable<Id>& table, std::string_view name, const Location& where) {
    if (!Claim(table.kind(), name, where)) return std::nullopt;
    return table.Add(name);
  }

  template <typename Table>
  auto Find(const Table& table, const std::string& name) {
    const auto id = table.Find(name);
    // An empty name is a missing one, which the schema reader has reported.
    if (!id && !name.empty() && !diagnostics_.full()) Error(name, table.Unknown(name));
    return id;
  }

  template <typename Table>
  auto FindAll(const Table& table, const Strings& names) {
    std::vector<typename decltype(table.Find(""))::value_type> ids;
    for (const std::string& name : names) {
      if (const auto id = Find(table, name)) ids.push_back(*id);
    }
    return ids;
  }

  // For a key that takes the name of content, or a formula that gives some. At most one is set.
  template <typename Table>
  auto NameOrFormula(const Table& table, Type type, const std::string& text, const Scope& scope) {
    using Id = decltype(table.Find(text));
    const bool is_name =
        table.Find(text) || text.starts_with("cooldown(") || !LooksLikeFormula(text, scope);
    return is_name ? std::pair<Id, Which>(Find(table, text), nullptr)
                   : std::pair<Id, Which>(std::nullopt, Maybe(text, scope, type));
  }
  std::vector<TagId> Tags(const Strings& names) { return FindAll(pack_.catalog.tags, names); }

  TagId Tag(const std::string& name) { return Find(pack_.catalog.tags, name).value_or(TagId{}); }

  // Reports a name that a formula could not use. `what` is, say, "a variable".
  void CheckWord(const std::string& name, std::string_view what);
  // Reports a code for a refusal that a client could not use.
  void CheckCode(const std::string& code) {
    CheckWord(code, "a code");
    if (code.size() > kMaxIdBytes)
      Error(code, absl::StrCat("a code has at most ", kMaxIdBytes, " bytes"));
  }
  // Reports a message that has none of these keys, or several.
  void RequireOneOf(const google::protobuf::Message& def,
                    std::initializer_list<std::string_view> keys);
  // Reports a formula, if given, whose value could change without triggering a re-evaluation.
  void CheckFollowable(const std::string& text, const Formula* formula);
  // The part of CheckFollowable that covers random rolls and the passing of time.
  void CheckNoRollsOrTime(const std::string& text, const Formula& formula);
  // Whether the effect that is being compiled counts on a named clock.
  void set_in_turns(bool in_turns) { in_turns_ = in_turns; }

  // Nothing if `text` is empty or faulty.
  std::optional<Formula> Compile(const std::string& text, const Scope& scope,
                                 std::optional<Type> wanted);
  std::optional<Formula> Number(const std::string& text, const Scope& scope) {
    return Compile(text, scope, Type::kNumber);
  }
  MaybeFormula Maybe(const std::string& text, const Scope& scope,
                     std::optional<Type> wanted = Type::kNumber);
  // A number that, if it is a constant, must be 0 or more, and with `whole`, a whole one.
  MaybeFormula Amount(const std::string& text, const Scope& scope, bool whole = true);
  // A time that, if it is a constant, must be at least `shortest`. `what` names it in an error.
  MaybeFormula Seconds(const std::string& text, Scope scope, std::string_view what, Time shortest);

  // Evaluates a constant. Unless it is of content, it cannot use the pack's names, so declaration
  // order does not matter.
  std::optional<Value> Constant(const std::string& text, Type type);
  std::optional<double> ConstantNumber(const std::string& text);
  std::optional<Time> ConstantTime(const std::string& text, std::string_view what, Time shortest);

  // Reports, once the effect is known, the caller values that it always reads and `given` lacks.
  void RequireValues(const std::string& name, EffectId effect, std::vector<std::string> given = {});
  // `name` is where a rule writes the attribute's base.
  void NoteWrite(AttributeId attribute, const std::string& name);
  void NoteCost(AttributeId attribute);
  // Record that a step activates the matching abilities, or that a grant binds one to an input.
  void NoteActivation(const AbilityQuery& query);
  void NoteInput(AbilityId ability) { bound_to_input_.insert(ability); }
  // Whether other rules' steps start the ability, and no input does. Valid only in a check passed
  // to Later.
  bool IsStartedOnlyBySteps(AbilityId ability) const;
  // Whether gameplay uses the attribute up, as it does Health. Valid only in a check passed to
  // Later.
  bool IsSpent(AttributeId attribute) const;
  // Returns the number of a named modifier group, which is never 0. An empty name gives 0.
  uint32_t GroupOf(const std::string& name);

  // Defers a check that needs the whole pack. Finish runs the deferred checks.
  void Later(std::function<void()> check) { later_.push_back(std::move(check)); }
  void Finish();
  void Keep(std::unique_ptr<google::protobuf::Message> part) { kept_.push_back(std::move(part)); }

 private:
  bool Claim(std::string_view kind, std::string_view name, const Location& where);

  Pack& pack_;
  Diagnostics& diagnostics_;
  SourceMap places_;
  size_t values_ = 0;
  bool in_turns_ = false;
  Declarations declared_;
  std::vector<Redirect> redirects_;
  absl::flat_hash_set<AttributeId> written_;
  absl::flat_hash_set<AttributeId> costs_;
  absl::flat_hash_map<AbilityId, int64_t> activations_;  // How many steps name each.
  absl::flat_hash_set<TagId> activated_tags_;
  absl::flat_hash_set<AbilityId> bound_to_input_;
  absl::flat_hash_map<std::string, uint32_t> groups_;
  std::vector<std::function<void()>> later_;
  std::vector<std::unique_ptr<google::protobuf::Message>> kept_;
};

// Converts a schema enum, whose 0 stands for its first value, to the engine's.
template <typename Enum>
Enum FromSchema(int value) {
  return static_cast<Enum>(value == 0 ? 0 : value - 1);
}

// Like FromSchema, but 0 means that no value was given.
template <typename Enum>
std::optional<Enum> IfGiven(int value) {
  return value == 0 ? std::nullopt : std::optional(FromSchema<Enum>(value));
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_PACK_BUILDER_H_
