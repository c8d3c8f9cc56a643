// Compiled packs, each shared by the worlds that use it and dropped with the last of them.

#ifndef ARBITER_SERVICES_RESOLVER_PACK_CACHE_H_
#define ARBITER_SERVICES_RESOLVER_PACK_CACHE_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/host/turn.h"
#include "services/resolver/environment.h"

namespace arbiter::resolver {

using engine::PackOrError;

class PackCache {
 public:
  explicit PackCache(Environment& env) : env_(env) {}

  // `done` runs later, never at once.
  void Get(const std::string& id, Callback<PackOrError> done);

 private:
  void Deliver(const std::string& id, const PackOrError& pack);

  Environment& env_;
  absl::flat_hash_map<std::string, std::weak_ptr<const engine::Pack>> compiled_;
  absl::flat_hash_map<std::string, std::vector<Callback<PackOrError>>> waiting_;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_PACK_CACHE_H_
