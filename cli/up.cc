#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "cli/designer/shell_quoted.h"
#include "cli/files/pack_watch.h"
#include "cli/live/publish.h"
#include "cli/serve/data_folder.h"
#include "cli/serve/private_redis.h"
#include "cli/subcommands.h"
#include "common/names.h"
#include "services/runtime/posix/loopback.h"

namespace arbiter::cli {
namespace {

constexpr std::chrono::hours kConsoleTokenLifetime(24 * 7);

client::Client AdminAt(const ServicesOptions& bound, const auth::Key& key) {
  return {bound.gateway_address->ToString(),
          key.Sign({auth::Role::kAdmin, "up"}, std::chrono::hours(1))};
}

// Publishes the packs, and says where everything is and what to try.
absl::Status Welcome(const UpOptions& options, const ServicesOptions& bound, const auth::Key& key,
                     const std::vector<PackSource>& packs) {
  const std::string address = bound.gateway_address->ToString();
  std::string text = absl::StrCat("Arbiter is up. Ctrl-C stops it.\n\n", "  gRPC     ", address,
                                  "\n", "  web      http://", bound.web_address.ToString(),
                                  "/v1/\n", "  metrics  http://", bound.status_address.ToString(),
                                  "/metrics\n", "  data     ", options.key.data_folder, "\n");
  if (!bound.no_console) {
    absl::StrAppend(&text, "  console  http://", bound.web_address.ToString(), "/console/#token=",
                    key.Sign({auth::Role::kAdmin, "console"}, kConsoleTokenLifetime), "\n");
  }
  const client::Client client = AdminAt(bound, key);
  for (const PackSource& pack : packs) {
    ABSL_ASSIGN_OR_RETURN(const std::string id, PublishPack(client, pack, pack.name));
    absl::StrAppend(&text, "  pack     ", pack.name, " (", id, ")\n");
  }

  absl::StrAppend(&text, "\nTry, in another terminal:\n\n",
                  "  export ARBITER_TOKEN=$(arbiter token --data ",
                  ShellQuoted(options.key.data_folder), " --role admin)\n");
  if (packs.empty()) {
    absl::StrAppend(&text, "  arbiter pack push YOUR_PACK --server ", address, "\n");
  } else {
    absl::StrAppend(&text, "  arbiter test ", ShellQuoted(options.packs.front()), " --server ",
                    address, "\n", "  arbiter world create first ", ShellQuoted(packs.front().name),
                    " --server ", address, "\n");
  }
  absl::StrAppend(&text, "  grpcurl -plaintext ", address, " describe arbiter.v1.ArbiterService\n");
  std::cout << text << std::flush;
  return absl::OkStatus();
}

// An error here never stops the server.
void Republish(PackWatch& watch, const client::Client& client) {
  const PackSource pack = watch.Read();
  const absl::StatusOr<std::string> id =
      pack.pack == nullptr ? pack.status() : PublishPack(client, pack, pack.name);
  if (id.ok()) {
    std::cout << "\nPublished " << pack.name << " (" << *id
              << "). New worlds get it. For a live one:\n  arbiter world upgrade WORLD "
              << ShellQuoted(pack.name) << "\n";
  } else {
    std::cout << "\n"
              << id.status().message() << "\n"
              << watch.path().string() << " is not published, and its last good version stays.\n";
  }
  std::cout.flush();
}

}  // namespace

Exit Up(UpOptions options) {
  PrepareToServe(options.services.log);
  if (options.watch && options.packs.empty())
    return absl::InvalidArgumentError("--watch needs a --pack");
  std::vector<PackWatch> watches(options.packs.begin(), options.packs.end());
  std::vector<PackSource> packs;
  for (PackWatch& watch : watches) {
    ABSL_RETURN_IF_ERROR(packs.emplace_back(watch.Read()).status()).SetPrepend()
        << "the pack has errors\n";
  }
  if (!options.watch) watches.clear();
  ABSL_ASSIGN_OR_RETURN(const std::unique_ptr<DataFolder> folder,
                        DataFolder::Open(options.key.data_folder));
  ABSL_ASSIGN_OR_RETURN(const auth::Key key, LoadKey(options.key));

  std::unique_ptr<PrivateRedis> redis;
  if (options.private_redis) {
    ABSL_ASSIGN_OR_RETURN(redis, PrivateRedis::Start(*folder, options.redis_program));
    options.services.redis.address = redis->address();
  }
  if (options.services.database.url.empty())
    options.services.database.url = "sqlite:" + folder->history_file().string();
  options.services.gateway_address = Loopback(options.port);
  options.services.web_address = Loopback(options.port == 0 ? 0 : options.port + 1);
  options.services.status_address = Loopback(options.port == 0 ? 0 : options.port + 2);
  options.services.resolver_address = Loopback(0);
  ABSL_ASSIGN_OR_RETURN(const std::unique_ptr<Services> services,
                        Services::Start(options.services, key));
  bool welcomed = false;
  const auto on_ready = [&] {
    welcomed = true;
    return Welcome(options, services->options(), key, packs);
  };
  const auto on_tick = [&] {
    for (PackWatch& watch : watches) {
      if (welcomed && watch.IsStale()) Republish(watch, AdminAt(services->options(), key));
    }
    return redis == nullptr ? absl::OkStatus() : redis->Supervise();
  };
  ABSL_RETURN_IF_ERROR(services->Serve(on_ready, on_tick));
  return 0;
}

}  // namespace arbiter::cli
