#include "services/store/redis/staging.h"

#include <chrono>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "protocol/errors.h"
#include "services/store/redis/scripts.h"

namespace arbiter::store {
namespace {

constexpr size_t kEntitiesInAPage = 2000;
constexpr size_t kStagedPageBytes = size_t{1} << 20U;

void StageNextPage(RedisSession& redis, Staged staged, Store::Result<Staged> done) {
  static const absl::NoDestructor<Script> script(std::string(kStageScript),
                                                 Script::Kind::kOrdinary);
  auto& left = staged.rest.entities;
  if (left.empty()) {
    std::move(done)(std::move(staged));
    return;
  }
  const std::string key = redis.keys().Staged(staged.rest.world, staged.rest.next.token);
  RedisSession::Command arguments = {"1", key};
  std::deque<std::string> texts;
  for (size_t count = 0, bytes = 0;
       !left.empty() && count < kEntitiesInAPage && bytes < kStagedPageBytes;
       ++count, left.pop_back()) {
    arguments.emplace_back(texts.emplace_back(absl::StrCat("e:", left.back().first)));
    arguments.emplace_back(texts.emplace_back(std::move(left.back().second)));
    bytes += arguments.back().size();
  }
  redis.Evaluate("stage", *script, std::move(arguments),
                 [&redis, staged = std::move(staged),
                  done = std::move(done)](const absl::StatusOr<Reply>& reply) mutable {
                   if (reply.ok()) {
                     StageNextPage(redis, std::move(staged), std::move(done));
                   } else if (IsRedisError(reply.status(), "OOM")) {
                     std::move(done)(WithRetryHint(reply.status(), std::chrono::seconds(1)));
                   } else {
                     std::move(done)(reply.status());
                   }
                 });
}

}  // namespace

bool NeedsStaging(const Commit& commit) {
  if (!commit.is_whole) return false;
  size_t count = 0;
  size_t bytes = 0;
  for (const auto& [serial, record] : commit.entities) {
    count += record.empty() ? 0 : 1;
    bytes += record.size();
  }
  return count > kEntitiesInAPage || bytes > kStagedPageBytes;
}

void StageEntities(RedisSession& redis, Commit commit, Store::Result<Staged> done) {
  std::erase_if(commit.entities, [](const auto& entity) { return entity.second.empty(); });
  const size_t count = commit.entities.size();
  StageNextPage(redis, {std::move(commit), count}, std::move(done));
}

}  // namespace arbiter::store
