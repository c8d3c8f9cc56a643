#include "services/gateway/publishing.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/pack/load.h"
#include "services/gateway/digests.h"
#include "services/store/records.h"

namespace arbiter::gateway {
namespace {

struct CheckedPack {
  std::string id;
  std::string record;
};

absl::StatusOr<CheckedPack> Check(v1::StoredPack pack) {
  pack.set_format(store::kFormat);
  std::ranges::sort(*pack.mutable_files(), {}, &v1::PackFile::path);
  const std::string id = PackId(pack);
  engine::Diagnostics diagnostics;
  if (engine::LoadPack(pack.files(), id, diagnostics) == nullptr) {
    return absl::InvalidArgumentError(
        absl::StrCat("files: the pack has errors\n", diagnostics.ToString()));
  }
  return CheckedPack{id, pack.SerializeAsString()};
}

}  // namespace

void Publish(Environment& env, const v1::PublishPackRequest& request,
             Callback<absl::StatusOr<std::string>> done) {
  v1::StoredPack pack;
  *pack.mutable_files() = request.files();
  env.worker.Post(
      [&env, pack = std::move(pack), name = request.name(), done = std::move(done)]() mutable {
        env.executor.Post([&env, checked = Check(std::move(pack)), name = std::move(name),
                           done = std::move(done)]() mutable {
          if (!checked.ok()) {
            std::move(done)(checked.status());
            return;
          }
          env.store.PutPack(
              checked->id, name, checked->record,
              [id = checked->id, done = std::move(done)](const absl::Status& stored) mutable {
                std::move(done)(stored.ok() ? absl::StatusOr<std::string>(id) : stored);
              });
        });
      });
}

}  // namespace arbiter::gateway
