#include "services/gateway/routing/packs.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "common/names.h"
#include "engine/compiler/pack/load.h"
#include "engine/host/records.h"
#include "services/gateway/routing/digests.h"
#include "services/runtime/then.h"

namespace arbiter::gateway {
namespace {

struct CheckedPack {
  std::string id;
  std::string record;
};

absl::StatusOr<CheckedPack> Check(internal::StoredPack pack, bool exported) {
  pack.set_format(engine::kStoredFormat);
  std::ranges::sort(*pack.mutable_files(), {}, &v1::PackFile::path);
  const std::string id = PackId(pack);
  engine::Diagnostics diagnostics;
  if ((exported ? engine::LoadStoredPack(pack.files(), id, diagnostics)
                : engine::LoadPack(pack.files(), id, diagnostics)) == nullptr) {
    return absl::InvalidArgumentError(
        absl::StrCat("files: the pack has errors\n", diagnostics.ToString()));
  }
  return CheckedPack{id, pack.SerializeAsString()};
}

absl::Status NotPublished(const std::string& id_or_name) {
  return absl::NotFoundError(absl::StrCat("pack: nothing is published as ", Quoted(id_or_name)));
}

absl::StatusOr<v1::GetPackResponse> Unpack(const std::string& id, const std::string& record) {
  internal::StoredPack stored;
  ABSL_RETURN_IF_ERROR(engine::ParseRecord(record, stored));
  v1::GetPackResponse pack;
  pack.set_pack_id(id);
  pack.mutable_files()->Swap(stored.mutable_files());
  return pack;
}

void CheckAndStore(Environment& env, const v1::PublishPackRequest& request, bool exported,
                   Callback<absl::StatusOr<std::string>> done) {
  internal::StoredPack pack;
  *pack.mutable_files() = request.files();
  const bool is_large = pack.ByteSizeLong() > engine::kLargePackBytes;
  Offload(
      is_large ? env.slow_worker : env.worker, env.executor,
      [pack = std::move(pack), exported]() mutable { return Check(std::move(pack), exported); },
      Then<CheckedPack>(
          std::move(done), [&env, name = request.name()](const CheckedPack& checked, auto reply) {
            env.store.PutPack(
                checked.id, name, checked.record,
                [id = checked.id, reply = std::move(reply)](const absl::Status& stored) mutable {
                  std::move(reply)(stored.ok() ? absl::StatusOr<std::string>(id) : stored);
                });
          }));
}

}  // namespace

void Publish(Environment& env, const v1::PublishPackRequest& request,
             Callback<absl::StatusOr<std::string>> done) {
  CheckAndStore(env, request, /*exported=*/false, std::move(done));
}

void PublishExported(Environment& env, const v1::PublishPackRequest& request,
                     Callback<absl::StatusOr<std::string>> done) {
  CheckAndStore(env, request, /*exported=*/true, std::move(done));
}

void FindPack(Environment& env, const std::string& id_or_name,
              Callback<absl::StatusOr<std::string>> done) {
  env.store.FindPack(
      id_or_name,
      Then<std::optional<std::string>>(std::move(done), [id_or_name](const auto& id, auto reply) {
        std::move(reply)(id ? absl::StatusOr<std::string>(*id) : NotPublished(id_or_name));
      }));
}

void ReadPack(Environment& env, const std::string& id_or_name,
              Callback<absl::StatusOr<v1::GetPackResponse>> done) {
  FindPack(env, id_or_name,
           Then<std::string>(std::move(done), [&env](const std::string& id, auto reply) {
             env.store.GetPack(
                 id, Then<std::optional<std::string>>(
                         std::move(reply), [id](const auto& record, auto answer) {
                           std::move(answer)(record ? Unpack(id, *record) : NotPublished(id));
                         }));
           }));
}

void ListPacks(Environment& env, size_t skip, size_t limit,
               Callback<absl::StatusOr<v1::ListPacksResponse>> done) {
  const auto render = [skip, limit](const std::vector<store::Publication>& found, auto reply) {
    v1::ListPacksResponse response;
    if (found.size() > limit) response.set_next_page_token(absl::StrCat(skip + limit));
    for (const store::Publication& each : absl::MakeSpan(found).subspan(0, limit)) {
      v1::Publication& pack = *response.add_packs();
      pack.set_pack_id(each.pack_id);
      pack.set_name(each.name);
      pack.set_current(each.current);
      pack.set_published_at_us(each.time.count());
    }
    std::move(reply)(std::move(response));
  };
  env.store.ListPacks(skip, limit + 1,
                      Then<std::vector<store::Publication>>(std::move(done), render));
}

}  // namespace arbiter::gateway
