#include <unistd.h>

#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "cli/subcommands.h"
#include "common/names.h"
#include "google/protobuf/json/json.h"
#include "protocol/interest.h"

namespace arbiter::cli {

Exit PrintToken(TokenOptions options) {
  ABSL_ASSIGN_OR_RETURN(const auth::Key key, LoadKey(options.key));
  if (options.caller.subject.empty()) options.caller.subject = auth::NameOf(options.caller.role);
  if (options.caller.role == auth::Role::kPlayer)
    ABSL_RETURN_IF_ERROR(CheckId("--subject", options.caller.subject));
  if (!options.worlds.empty()) {
    options.caller.worlds = std::make_shared<const std::vector<std::string>>(options.worlds);
  } else if (options.caller.role == auth::Role::kPlayer) {
    options.caller.worlds = std::make_shared<const std::vector<std::string>>();
    if (isatty(STDERR_FILENO) != 0)
      std::cerr << "This player has no world. Add --world ID, or --world '*' for all.\n";
  }
  if (!options.interest.empty()) {
    auto interest = std::make_shared<v1::Interest>();
    ABSL_RETURN_IF_ERROR(
        google::protobuf::json::JsonStringToMessage(options.interest, interest.get()))
            .SetPrepend()
        << "--interest: ";
    ABSL_RETURN_IF_ERROR(CheckInterest(*interest));
    options.caller.interest = std::move(interest);
  }
  std::cout << key.Sign(options.caller, options.lifetime) << "\n";
  return 0;
}

}  // namespace arbiter::cli
