// What a person does with versions of a pack, through a gateway.

#ifndef ARBITER_CLI_LIVE_PACKS_H_
#define ARBITER_CLI_LIVE_PACKS_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "cli/live/desk.h"

namespace arbiter::cli {

// Each is a path if there is one, and otherwise a published pack's name or ID. `connect` is called
// only for those.
absl::Status ShowDiff(const std::string& before, const std::string& after, bool json,
                      absl::FunctionRef<absl::StatusOr<client::Client>()> connect);

// The request's world may be the start of IDs and then *. Of those, `only_from` picks the ones that
// have that pack. Returns whether every one was upgraded, or could be.
absl::StatusOr<bool> UpgradeWorlds(const Desk& desk, v1::UpgradeWorldRequest request,
                                   const std::string& only_from);
// The request's pack is left out.
absl::StatusOr<bool> RollBack(const Desk& desk, v1::UpgradeWorldRequest request);

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_LIVE_PACKS_H_
