#include "engine/model/references.h"

#include <string>
#include <variant>

#include "absl/types/span.h"

namespace arbiter::engine {
namespace {

void VisitOrigin(EntityId source, const Context& context, ReferenceVisitor visit) {
  for (const EntityId id : {source, context.instigator, context.causer, context.source_object}) {
    if (id != EntityId::kNone) visit(id);
  }
}

void VisitSpecs(absl::Span<const Value> values, ReferenceVisitor visit) {
  for (const Value& value : values) {
    const SharedSpec* spec = std::get_if<SharedSpec>(&value);
    if (spec == nullptr) continue;
    VisitOrigin((*spec)->source, (*spec)->context, visit);
    VisitSpecs((*spec)->snapshots, visit);
  }
}

// About one unit for each 128 bytes.
int64_t WeightOf(absl::Span<const Value> values) {
  size_t bytes = values.size() * sizeof(Value);
  for (const Value& value : values) {
    if (const auto* list = std::get_if<EntityList>(&value))
      bytes += list->size() * sizeof(EntityId);
    if (const auto* text = std::get_if<std::string>(&value)) bytes += text->size();
  }
  return static_cast<int64_t>(bytes / 128);
}

}  // namespace

int64_t WeightOf(const ActiveEffect& effect) {
  return WeightOf(effect.snapshots) +
         (std::ssize(effect.watched) + std::ssize(effect.magnitudes) +
          std::ssize(effect.variables)) /
             16 +
         std::ssize(effect.values) / 2;
}

int64_t WeightOf(const Run& run) {
  int64_t items =
      std::ssize(run.aim.targets) + 2 * std::ssize(run.aim.hits) + 2 * std::ssize(run.verdicts);
  for (const Run::Branch& branch : run.branches) items += 8 + std::ssize(branch.watched);
  return 2 + WeightOf(run.variables) + items / 16 +
         (std::ssize(run.values) + std::ssize(run.event.values)) / 2;
}

void VisitReferences(const Placement& placement, ReferenceVisitor visit) { visit(placement.owner); }

void VisitReferences(const Property& property, ReferenceVisitor visit) {
  if (const EntityId* id = std::get_if<EntityId>(&property.value)) visit(*id);
  VisitSpecs({&property.value, 1}, visit);
}

void VisitReferences(const ActiveEffect& effect, ReferenceVisitor visit) {
  VisitOrigin(effect.source, effect.context, visit);
  VisitSpecs(effect.snapshots, visit);
}

void VisitReferences(const Grant& grant, ReferenceVisitor visit) { visit(grant.source_object); }

void VisitReferences(const SetGrant& grant, ReferenceVisitor visit) { visit(grant.source_object); }

void VisitReferences(const LastingCue& lasting, ReferenceVisitor visit) {
  VisitOrigin(lasting.cue.source, lasting.cue.context, visit);
}

void VisitReferences(const Run& run, ReferenceVisitor visit) {
  VisitOrigin(run.event.source, run.context, visit);
  VisitSpecs(run.variables, visit);
}

}  // namespace arbiter::engine
