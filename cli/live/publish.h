// Sends a pack that was read from disk to a gateway.

#ifndef ARBITER_CLI_LIVE_PUBLISH_H_
#define ARBITER_CLI_LIVE_PUBLISH_H_

#include <string>

#include "absl/status/statusor.h"
#include "cli/files/pack_source.h"
#include "clients/cpp/client.h"

namespace arbiter::cli {

// Returns the pack's ID. With no `name`, the pack can be found only by its ID.
absl::StatusOr<std::string> PublishPack(const client::Client& client, const PackSource& source,
                                        const std::string& name);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_PUBLISH_H_
