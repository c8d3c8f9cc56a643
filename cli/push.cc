#include <iostream>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "cli/live/publish.h"
#include "cli/subcommands.h"

namespace arbiter::cli {

Exit Push(const std::string& pack, const std::string& name, const Remote& remote, bool json) {
  const PackSource source = ReadPack(pack);
  ABSL_RETURN_IF_ERROR(source.status()).SetPrepend() << "the pack has errors\n";
  ABSL_ASSIGN_OR_RETURN(const client::Client client, Connect(remote));
  ABSL_ASSIGN_OR_RETURN(const std::string id,
                        PublishPack(client, source, name.empty() ? source.name : name));
  std::cout << (json ? absl::StrCat(R"({"packId":")", id, R"("})") : id) << "\n";
  return 0;
}

}  // namespace arbiter::cli
