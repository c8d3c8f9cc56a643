#include "services/resolver/pack_cache.h"

#include <utility>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "engine/compiler/pack/load.h"
#include "engine/host/records.h"

namespace arbiter::resolver {
namespace {

PackOrError Compile(const std::string& id,
                    const absl::StatusOr<std::optional<std::string>>& record) {
  ABSL_RETURN_IF_ERROR(record.status());
  if (!record->has_value())
    return absl::UnavailableError(absl::StrCat("pack ", id, " is not in Redis; publish it again"));
  internal::StoredPack stored;
  ABSL_RETURN_IF_ERROR(engine::ParseRecord(**record, stored));
  engine::Diagnostics diagnostics;
  std::shared_ptr<const engine::Pack> pack =
      engine::LoadStoredPack(stored.files(), id, diagnostics);
  if (pack == nullptr)
    return absl::DataLossError(
        absl::StrCat("pack ", id, " does not load: ", diagnostics.Sorted().front().ToString()));
  return pack;
}

}  // namespace

void PackCache::Get(const std::string& id, Callback<PackOrError> done) {
  std::vector<Callback<PackOrError>>& waiting = waiting_[id];
  waiting.push_back(std::move(done));
  if (waiting.size() > 1) return;

  const auto cached = compiled_.find(id);
  const bool hit = cached != compiled_.end() && !cached->second.expired();
  env_.metrics.pack_cache.Count(hit);
  if (hit) {
    env_.executor.Post([this, id, pack = cached->second.lock()] { Deliver(id, pack); });
    return;
  }
  env_.store.GetPack(id, [this, id](absl::StatusOr<std::optional<std::string>> record) {
    const bool is_large =
        record.ok() && record->has_value() && (*record)->size() > engine::kLargePackBytes;
    Offload(
        is_large ? env_.slow_worker : env_.worker, env_.executor,
        [id, record = std::move(record)] { return Compile(id, record); },
        [this, id](const PackOrError& pack) {
          absl::erase_if(compiled_, [](const auto& entry) { return entry.second.expired(); });
          if (pack.ok()) compiled_[id] = *pack;
          Deliver(id, pack);
        });
  });
}

void PackCache::Deliver(const std::string& id, const PackOrError& pack) {
  auto waiting = waiting_.extract(id);
  for (Callback<PackOrError>& done : waiting.mapped()) std::move(done)(pack);
}

}  // namespace arbiter::resolver
