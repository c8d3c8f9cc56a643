#include "cli/live/packs.h"

#include <filesystem>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_join.h"
#include "cli/files/pack_source.h"
#include "cli/live/progress.h"
#include "common/names.h"
#include "engine/compiler/report/pack_diff.h"
#include "engine/host/compatibility.h"
#include "google/protobuf/struct.pb.h"

namespace arbiter::cli {
namespace {

using Stub = GatewayCaller::Stub;

absl::StatusOr<v1::GetPackResponse> Fetch(const client::Client& client, const std::string& pack) {
  v1::GetPackRequest request;
  request.set_pack(pack);
  return client.Call(&Stub::GetPack, request);
}

absl::StatusOr<PackSource> Obtain(const std::string& pack,
                                  absl::FunctionRef<absl::StatusOr<client::Client>()> connect) {
  PackSource source;
  if (std::error_code ignored; std::filesystem::exists(pack, ignored)) {
    source = ReadPack(pack);
  } else {
    const absl::StatusOr<client::Client> client = connect();
    const absl::StatusOr<v1::GetPackResponse> found =
        client.ok() ? Fetch(*client, pack) : client.status();
    ABSL_RETURN_IF_ERROR(found.status()).SetPrepend()
        << Quoted(pack) << " is no file or folder, and ";
    engine::Diagnostics diagnostics;
    source.files = found->files();
    source.pack = engine::LoadStoredPack(source.files, found->pack_id(), diagnostics);
    source.errors = diagnostics.Sorted();
  }
  ABSL_RETURN_IF_ERROR(source.status()).SetPrepend() << Quoted(pack) << " has errors\n";
  return source;
}

absl::Status PrintAsJson(const std::vector<engine::Difference>& differences,
                         const std::vector<std::string>& forth,
                         const std::vector<std::string>& back) {
  google::protobuf::Struct report;
  auto& fields = *report.mutable_fields();
  google::protobuf::ListValue& list = *fields["differences"].mutable_list_value();
  for (const auto& [path, before, after] : differences) {
    auto& entry = *list.add_values()->mutable_struct_value()->mutable_fields();
    entry["path"].set_string_value(path);
    if (before) entry["before"].set_string_value(*before);
    if (after) entry["after"].set_string_value(*after);
  }
  for (const auto& [key, things] :
       {std::pair("blocksUpgrade", &forth), std::pair("blocksRollback", &back)}) {
    google::protobuf::ListValue& out = *fields[key].mutable_list_value();
    for (const std::string& thing : *things) out.add_values()->set_string_value(thing);
  }
  return GatewayCaller::PrintJson(report);
}

absl::StatusOr<bool> UpgradeOne(const GatewayCaller& caller,
                                const v1::UpgradeWorldRequest& request) {
  const Progress progress("upgrading " + request.world());
  ABSL_ASSIGN_OR_RETURN(const v1::UpgradeWorldResponse response,
                        caller.Call(&Stub::UpgradeWorld, request));
  ABSL_RETURN_IF_ERROR(caller.Print(response));
  if (request.dry_run())
    std::cerr << "that was a dry run, and " << request.world() << " is as it was\n";
  return response.losses().empty();
}

absl::StatusOr<v1::World> WorldNamed(const GatewayCaller& caller, const std::string& id) {
  v1::GetWorldRequest request;
  request.set_world(id);
  ABSL_ASSIGN_OR_RETURN(const v1::GetWorldResponse response, caller.Call(&Stub::GetWorld, request));
  return response.world();
}

}  // namespace

absl::Status ShowDiff(const std::string& before, const std::string& after, bool json,
                      absl::FunctionRef<absl::StatusOr<client::Client>()> connect) {
  ABSL_ASSIGN_OR_RETURN(const PackSource old, Obtain(before, connect));
  ABSL_ASSIGN_OR_RETURN(const PackSource now, Obtain(after, connect));
  const std::vector<engine::Difference> differences = engine::DiffPacks(old.files, now.files);
  const std::vector<std::string> forth = engine::IncompatibleContent(*old.pack, *now.pack);
  const std::vector<std::string> back = engine::IncompatibleContent(*now.pack, *old.pack);
  if (json) return PrintAsJson(differences, forth, back);

  const auto shown = [](const std::string& text) { return text.empty() ? "..." : text; };
  for (const auto& [path, was, is] : differences) {
    if (was && is) {
      std::cout << "~ " << path << ": " << shown(*was) << " -> " << shown(*is) << "\n";
    } else {
      const std::string& text = was ? *was : *is;
      std::cout << (was ? "- " : "+ ") << path << (text.empty() ? "" : ": ") << text << "\n";
    }
  }
  if (differences.empty()) std::cout << "the rules are the same\n";
  for (const auto& [what, things] :
       {std::pair("An upgrade", &forth), std::pair("A rollback", &back)}) {
    if (!things->empty())
      std::cout << "\n"
                << what << " can be refused for a world that has:\n  "
                << absl::StrJoin(*things, "\n  ") << "\n";
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> UpgradeWorlds(const GatewayCaller& caller, v1::UpgradeWorldRequest request,
                                   const std::string& only_from) {
  if (request.world().ends_with('*') == only_from.empty())
    return absl::InvalidArgumentError("--from goes with a WORLD that ends in *, which needs it");
  if (only_from.empty()) return UpgradeOne(caller, request);

  // The names are looked up once, in case they are published again meanwhile.
  ABSL_ASSIGN_OR_RETURN(const v1::GetPackResponse from, Fetch(caller.client(), only_from));
  ABSL_ASSIGN_OR_RETURN(const v1::GetPackResponse to, Fetch(caller.client(), request.pack()));
  v1::ListWorldsRequest list;
  list.set_prefix(request.world().substr(0, request.world().size() - 1));
  list.set_with_homes(true);
  ABSL_ASSIGN_OR_RETURN(const v1::ListWorldsResponse all,
                        caller.CallForAll(&Stub::ListWorlds, list));
  request.set_pack(to.pack_id());
  int found = 0;
  int failed = 0;
  for (const std::string& id : all.worlds()) {
    const absl::StatusOr<v1::World> world = WorldNamed(caller, id);
    if (world.ok() ? world->pack_id() != from.pack_id() : absl::IsNotFound(world.status()))
      continue;
    request.set_world(id);
    const absl::StatusOr<bool> upgraded = world.ok() ? UpgradeOne(caller, request) : world.status();
    if (!upgraded.ok()) std::cerr << id << ": " << upgraded.status().message() << "\n";
    ++found;
    failed += upgraded.value_or(false) ? 0 : 1;
  }
  std::cerr << found - failed << " of " << found
            << (request.dry_run() ? " worlds can be upgraded\n" : " worlds upgraded\n");
  return failed == 0;
}

absl::StatusOr<bool> RollBack(const GatewayCaller& caller, v1::UpgradeWorldRequest request) {
  ABSL_ASSIGN_OR_RETURN(const v1::World world, WorldNamed(caller, request.world()));
  if (world.previous_pack_id().empty())
    return absl::FailedPreconditionError("the world has never been upgraded");
  request.set_pack(world.previous_pack_id());
  return UpgradeOne(caller, request);
}

}  // namespace arbiter::cli
