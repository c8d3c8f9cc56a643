#include "engine/attributes/write_pipeline.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "engine/attributes/aggregator.h"
#include "engine/attributes/current_value.h"

namespace arbiter::engine {

MaybeRefusal WriteAttribute(Transaction& txn, Entity& entity, const AttributeWrite& write) {
  using Stage = AttributeWrite::Stage;
  const Attribute& def = txn.pack.attributes[write.attribute];
  const std::string& name = txn.pack.Name(write.attribute);
  const AttributeValue* stored = entity.attributes().Find(write.attribute);
  if (stored == nullptr) return LacksAttribute(entity.name(), name);
  AttributeValue value = *stored;
  const auto passed = [&](Stage stage) {
    if (txn.tracer != nullptr) txn.tracer->OnWrite(entity, write, stage, value.base);
  };

  const double proposed = Executed(write.op, value.base, write.magnitude) + 0.0;
  const double amount = ChangeBy(write.op, value.base, write.magnitude);
  if (!std::isfinite(proposed) || !std::isfinite(amount)) {
    return Refusal{.reason = Reason::kNotFinite,
                   .message = absl::StrCat(name, " would not be finite")};
  }
  value.base = proposed;
  passed(Stage::kProposed);

  if (!def.meta) {
    if (def.bounds_hold_base && &entity != txn.spawning) value.base = value.Bounded(value.base);
    passed(Stage::kBounded);

    if (MaybeRefusal refusal = StoreAttribute(txn, entity, value)) return refusal;
    passed(Stage::kLanded);

    txn.Settle();
  }

  if (!def.on_execute.empty()) {
    const Budget::Link link(txn.budget, name);
    txn.RunHook(
        def.on_execute,
        {.self = entity.id(), .source = write.source, .level = write.level, .amount = amount},
        name);
  }
  return std::nullopt;
}

}  // namespace arbiter::engine
