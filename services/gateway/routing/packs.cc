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
#include "engine/compiler/report/outline.h"
#include "engine/compiler/report/pack_diff.h"
#include "engine/host/compatibility.h"
#include "engine/host/records.h"
#include "services/gateway/routing/digests.h"
#include "services/runtime/gather.h"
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

Executor& WorkerFor(Environment& env, size_t pack_bytes) {
  return pack_bytes > engine::kLargePackBytes ? env.slow_worker : env.worker;
}

v1::PackDifference::Kind KindOf(const engine::Difference& difference) {
  if (!difference.before) return v1::PackDifference::KIND_ADDED;
  return difference.after ? v1::PackDifference::KIND_CHANGED : v1::PackDifference::KIND_REMOVED;
}

absl::StatusOr<v1::DiffPacksResponse> Compare(const v1::GetPackResponse& before,
                                              const v1::GetPackResponse& after) {
  engine::Diagnostics diagnostics;
  const auto old = engine::LoadStoredPack(before.files(), before.pack_id(), diagnostics);
  const auto now = engine::LoadStoredPack(after.files(), after.pack_id(), diagnostics);
  if (old == nullptr || now == nullptr)
    return absl::DataLossError("a pack does not load: " + diagnostics.ToString());
  v1::DiffPacksResponse response;
  response.set_before_id(before.pack_id());
  response.set_after_id(after.pack_id());
  for (const engine::Difference& each : engine::DiffPacks(before.files(), after.files())) {
    v1::PackDifference& difference = *response.add_differences();
    difference.set_kind(KindOf(each));
    difference.set_path(each.path);
    difference.set_before(each.before.value_or(""));
    difference.set_after(each.after.value_or(""));
  }
  for (const std::string& each : engine::IncompatibleContent(*old, *now))
    response.add_blocks_upgrade(each);
  for (const std::string& each : engine::IncompatibleContent(*now, *old))
    response.add_blocks_rollback(each);
  return response;
}

void CheckAndStore(Environment& env, const v1::PublishPackRequest& request, bool exported,
                   Callback<absl::StatusOr<std::string>> done) {
  internal::StoredPack pack;
  *pack.mutable_files() = request.files();
  Executor& worker = WorkerFor(env, pack.ByteSizeLong());
  Offload(
      worker, env.executor,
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

void ReadOutlinedPack(Environment& env, const std::string& id_or_name,
                      Callback<absl::StatusOr<v1::GetPackResponse>> done) {
  const auto outline = [&env](v1::GetPackResponse pack, auto reply) {
    Executor& worker = WorkerFor(env, pack.ByteSizeLong());
    Offload(
        worker, env.executor,
        [pack = std::move(pack)]() mutable {
          *pack.mutable_outline() = engine::OutlineOf(pack.files());
          return std::move(pack);
        },
        std::move(reply));
  };
  ReadPack(env, id_or_name, Then<v1::GetPackResponse>(std::move(done), outline));
}

void ComparePacks(Environment& env, const v1::DiffPacksRequest& request,
                  Callback<absl::StatusOr<v1::DiffPacksResponse>> done) {
  using Found = absl::StatusOr<v1::GetPackResponse>;
  Gather<Found>(
      2,
      [&](size_t index, Callback<Found> found) {
        ReadPack(env, index == 0 ? request.before() : request.after(), std::move(found));
      },
      [&env, done = std::move(done)](std::vector<Found> both) mutable {
        if (!both[0].ok() || !both[1].ok()) {
          std::move(done)(both[both[0].ok() ? 1 : 0].status());
          return;
        }
        Executor& worker = WorkerFor(env, both[0]->ByteSizeLong() + both[1]->ByteSizeLong());
        Offload(
            worker, env.executor, [both = std::move(both)] { return Compare(*both[0], *both[1]); },
            std::move(done));
      });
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
