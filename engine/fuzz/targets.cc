#include "engine/fuzz/targets.h"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include "absl/types/span.h"
#include "common/testing/protos.h"
#include "engine/commands/query.h"
#include "engine/compiler/pack/load.h"
#include "engine/formula/compile.h"
#include "engine/testing/test_world.h"

namespace arbiter::engine {
namespace {

test::TestWorld SmallWorld() {
  test::TestWorld world(R"yaml(
tags: [State.Stunned]
curves: {Bolt: {1: 10, 3: 30}}
formulas: {Twice: {args: [x], value: 2 * x}}
properties: {Label: text, Rival: entity, Payload: spec, Home: point}
attribute_sets: {Life: {Health: 100}}
effects: {Burn: {duration: 3s, grants_tags: [State.Stunned], modifiers: [{attribute: Health, value: 5}]}}
abilities: {Zap: {cooldown: 1s}}
archetypes: {Orc: {attribute_sets: [Life], effects: [Burn], abilities: [Zap], team: 1}}
)yaml");
  world.Run("spawn { entity: 'a' archetype: 'Orc' position {} }");
  world.Run("spawn { entity: 'b' archetype: 'Orc' position { x: 3 } owner: 'a' }");
  world.Run("spawn { entity: 'game' }");
  return world;
}

class Playthrough {
 public:
  explicit Playthrough(const std::shared_ptr<const Pack>& pack)
      : pack_(*pack), steady_(pack), reloaded_(pack) {}

  void Play() {
    Spawn("a", "");
    Spawn("b", "");
    for (const std::string& name : Few(pack_.catalog.archetypes)) Spawn(name, name);
    for (const std::string& name : Few(pack_.experience_names))
      Run("start_experience {}", "experience", name);
    for (const std::string& name : Few(pack_.ability_set_names))
      Run("grant { entity: 'a' source_object: 'b' }", "set", name);
    for (const std::string& name : Few(pack_.catalog.abilities))
      Run("grant { entity: 'a' }", "ability", name);
    for (const std::string& name : Few(pack_.catalog.abilities))
      Run("activate { entity: 'a' hits { entity: 'b' location {} } }", "ability", name);
    for (const std::string& name : Few(pack_.catalog.effects))
      Run("apply { source: 'b' target: 'a' }", "effect", name);
    Run("advance { by { nanos: 500000000 } }");
    for (uint32_t tag = 0; tag < std::min(pack_.catalog.tags.size(), kMax); ++tag) {
      Run("send { source: 'b' target: 'a' amount: 1 }", "event", pack_.Name(TagId{tag}));
      Run("input { entity: 'a' }", "input", pack_.Name(TagId{tag}));
    }
    Run("send_targets { entity: 'a' targets: 'b' }");
    Run("possess { entity: 'a' avatar: 'b' }");
    Run("despawn { entity: 'b' }");
    Run("advance { by { seconds: 3 } }");
    Run("cancel { entity: 'a' }");
    Run("despawn { entity: 'a' }");
  }

 private:
  static constexpr size_t kMax = 8;

  static absl::Span<const std::string> Few(const auto& table) {
    return absl::MakeConstSpan(table.names()).subspan(0, kMax);
  }

  void Spawn(const std::string& id, const std::string& archetype) {
    v1::Command command;
    v1::Spawn& spawn = *command.mutable_spawn();
    spawn.set_entity(id);
    spawn.set_archetype(archetype);
    spawn.mutable_position()->set_x(static_cast<double>(id.front()));
    if (archetype.empty())
      spawn.mutable_attribute_sets()->Assign(pack_.attribute_set_names.names().begin(),
                                             pack_.attribute_set_names.names().end());
    Run(command);
  }

  // `text` is a command. `field` of its kind is then set to `name`, which can be any text.
  void Run(std::string_view text, std::string_view field = "", const std::string& name = "") {
    auto command = test::Parse<v1::Command>(text);
    if (!field.empty()) {
      const auto* kind = v1::Command::GetReflection()->GetOneofFieldDescriptor(
          command, v1::Command::descriptor()->oneof_decl(0));
      google::protobuf::Message& inner =
          *v1::Command::GetReflection()->MutableMessage(&command, kind);
      inner.GetReflection()->SetString(&inner, inner.GetDescriptor()->FindFieldByName(field), name);
    }
    Run(command);
  }

  void Run(const v1::Command& command) {
    if (steady_.records().size() > 100) return;
    reloaded_.Reload();
    CHECK_EQ(test::Text(reloaded_.Run(command)), test::Text(steady_.Run(command)));
  }

  const Pack& pack_;
  test::TestWorld steady_;
  test::TestWorld reloaded_;
};

}  // namespace

void FuzzFormula(std::string_view text) {
  static absl::NoDestructor<test::TestWorld> world(SmallWorld());
  const WorldState& state = world->world().state();
  for (const Setting setting : {Setting::kConstant, Setting::kEntity, Setting::kWriteHook,
                                Setting::kChangeHook, Setting::kEffect, Setting::kAbility}) {
    Captures captures;
    const Scope scope{.catalog = &state.pack().catalog,
                      .setting = setting,
                      .captures = setting == Setting::kEffect ? &captures : nullptr,
                      .is_time = setting == Setting::kConstant};
    for (const FormulaError& error : CompileFormula(text, scope).errors)
      CHECK_LE(error.offset, text.size());
  }
  CHECK_NE(Query(state, text).kind_case(), v1::Value::KIND_NOT_SET);
}

bool FuzzPack(std::string_view text) {
  PackFiles files;
  files.Add()->set_path("pack.yaml");
  files[0].set_text(text);
  Diagnostics diagnostics;
  const std::shared_ptr<const Pack> pack = LoadPack(files, "fuzz", diagnostics);
  CHECK_EQ(pack != nullptr, diagnostics.empty());
  if (pack != nullptr) Playthrough(pack).Play();
  return pack != nullptr;
}

}  // namespace arbiter::engine
