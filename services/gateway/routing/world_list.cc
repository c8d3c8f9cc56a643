#include "services/gateway/routing/world_list.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "protocol/homes.h"
#include "services/runtime/then.h"

namespace arbiter::gateway {
namespace {

// No UTF-8 has this byte, so it sorts after any text.
constexpr char kPastAnyText = '\xff';

struct WorldListing {
  std::string prefix;
  bool with_homes;
  size_t page_size;
  std::vector<std::string> found;
};

// What sorts just before every ID that starts with `prefix`.
std::string JustBefore(std::string prefix) {
  if (prefix.empty()) return prefix;
  --prefix.back();
  return prefix + kPastAnyText;
}

v1::ListWorldsResponse ResponseOf(WorldListing listing) {
  v1::ListWorldsResponse response;
  if (listing.found.size() > listing.page_size) {
    listing.found.resize(listing.page_size);
    response.set_next_page_token(listing.found.back());
  }
  response.mutable_worlds()->Assign(listing.found.begin(), listing.found.end());
  return response;
}

// It reads one more than a page, to learn whether another follows.
void ListAfter(store::Store& store, const std::string& after, WorldListing listing,
               store::Store::Result<v1::ListWorldsResponse> done) {
  const size_t limit = listing.page_size + 1 - listing.found.size();
  store.ListWorlds(after, limit,
                   Then<std::vector<std::string>>(
                       std::move(done), [&store, listing = std::move(listing)](
                                            std::vector<std::string> worlds, auto reply) mutable {
                         for (std::string& world : worlds) {
                           if (!world.starts_with(listing.prefix)) break;
                           if (!listing.with_homes && world.starts_with(kHomePrefix)) {
                             ListAfter(store, std::string(kHomePrefix) + kPastAnyText,
                                       std::move(listing), std::move(reply));
                             return;
                           }
                           listing.found.push_back(std::move(world));
                         }
                         std::move(reply)(ResponseOf(std::move(listing)));
                       }));
}

}  // namespace

void ListWorlds(store::Store& store, const v1::ListWorldsRequest& request, size_t page_size,
                store::Store::Result<v1::ListWorldsResponse> done) {
  ListAfter(store, std::max(request.page_token(), JustBefore(request.prefix())),
            {request.prefix(), request.with_homes() || request.prefix().starts_with(kHomePrefix),
             page_size},
            std::move(done));
}

}  // namespace arbiter::gateway
