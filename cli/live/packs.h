// What a person does with versions of a pack, through a gateway.

#ifndef ARBITER_CLI_LIVE_PACKS_H_
#define ARBITER_CLI_LIVE_PACKS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "cli/live/gateway_caller.h"

namespace arbiter::cli {

// `before` and `after` are each a path if it exists, and otherwise a published pack's name or ID.
// `connect` is called only for a published pack.
absl::Status ShowDiff(const std::string& before, const std::string& after, bool json,
                      absl::FunctionRef<absl::StatusOr<client::Client>()> connect);

// The request's world may be an ID prefix followed by *. Of the matches, `only_from` picks the
// worlds that have that pack. Returns whether every world was upgraded, or could be.
absl::StatusOr<bool> UpgradeWorlds(const GatewayCaller& caller, v1::UpgradeWorldRequest request,
                                   const std::string& only_from);
// Leave the request's pack unset.
absl::StatusOr<bool> RollBack(const GatewayCaller& caller, v1::UpgradeWorldRequest request);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_PACKS_H_
