// Lists worlds by prefix, and passes over homes, which can outnumber other worlds by far.

#ifndef ARBITER_SERVICES_GATEWAY_ROUTING_WORLD_LIST_H_
#define ARBITER_SERVICES_GATEWAY_ROUTING_WORLD_LIST_H_

#include <cstddef>

#include "arbiter/v1/service.pb.h"
#include "services/store/store.h"

namespace arbiter::gateway {

void ListWorlds(store::Store& store, const v1::ListWorldsRequest& request, size_t page_size,
                store::Store::Result<v1::ListWorldsResponse> done);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ROUTING_WORLD_LIST_H_
