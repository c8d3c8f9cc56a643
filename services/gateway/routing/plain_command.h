// A command as it is passed on, stored and fingerprinted.

#ifndef ARBITER_SERVICES_GATEWAY_ROUTING_PLAIN_COMMAND_H_
#define ARBITER_SERVICES_GATEWAY_ROUTING_PLAIN_COMMAND_H_

#include <string>

#include "arbiter/v1/command.pb.h"

namespace arbiter::gateway {

// Equal commands give equal bytes, whatever the order of their maps. Fields that this version does
// not know are left out, since nothing has checked them.
std::string EncodePlainly(const v1::Command& command);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_ROUTING_PLAIN_COMMAND_H_
