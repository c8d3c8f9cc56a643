#include "cli/live/publish.h"

#include "absl/status/status_macros.h"

namespace arbiter::cli {

absl::StatusOr<std::string> PublishPack(const client::Client& client, const PackSource& source,
                                        const std::string& name) {
  v1::PublishPackRequest request;
  request.set_name(name);
  *request.mutable_files() = source.files;
  ABSL_ASSIGN_OR_RETURN(const v1::PublishPackResponse response,
                        client.Call(&client::Client::Stub::PublishPack, request));
  return response.pack_id();
}

}  // namespace arbiter::cli
