#include "services/gateway/calls/admission.h"

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/names.h"
#include "protocol/homes.h"
#include "protocol/interest.h"
#include "protocol/player_commands.h"
#include "protocol/request_id.h"
#include "services/store/store.h"

namespace arbiter::gateway {
namespace {

using enum auth::Role;

// The roles that may make a call.
constexpr std::initializer_list<auth::Role> kAdmins = {kAdmin};
constexpr std::initializer_list<auth::Role> kServers = {kServer, kAdmin};
constexpr std::initializer_list<auth::Role> kStaff = {kAdmin, kSupport};
constexpr std::initializer_list<auth::Role> kReaders = {kServer, kAdmin, kSupport};
constexpr std::initializer_list<auth::Role> kActors = {kPlayer, kServer, kAdmin};
constexpr std::initializer_list<auth::Role> kAnyone = {kPlayer, kServer, kAdmin, kSupport};

// For calls that affect every world: the token must not be limited to some worlds.
absl::Status RequireAllWorlds(const auth::Caller& caller, std::initializer_list<auth::Role> roles) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, roles));
  if (caller.worlds == nullptr) return absl::OkStatus();
  return absl::PermissionDeniedError("this call needs a token that is not limited to worlds");
}

absl::Status RequireFullAdmin(const auth::Caller& caller) {
  return RequireAllWorlds(caller, kAdmins);
}

absl::Status Require(const auth::Caller& caller, std::initializer_list<auth::Role> roles,
                     const std::string& world) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, roles));
  ABSL_RETURN_IF_ERROR(CheckId("world", world));
  return auth::RequireWorld(caller, world);
}

// Every ID that starts with `prefix` must be the caller's.
absl::Status RequirePrefix(const auth::Caller& caller, std::string_view prefix) {
  const auto covers = [prefix](std::string_view pattern) {
    return absl::ConsumeSuffix(&pattern, "*") && prefix.starts_with(pattern);
  };
  if (caller.worlds == nullptr || absl::c_any_of(*caller.worlds, covers)) return absl::OkStatus();
  return absl::PermissionDeniedError(
      "prefix: the token is limited to worlds, and does not cover every ID that starts with this");
}

absl::Status CheckOptionalId(std::string_view field, const std::string& id) {
  return id.empty() ? absl::OkStatus() : CheckId(field, id);
}

absl::Status CheckLimit(std::string_view field, uint64_t size, uint64_t limit,
                        std::string_view unit) {
  if (size <= limit) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, ": ", size, " ", unit, " is past the limit of ", limit));
}

template <typename Request>
absl::Status CheckPage(const Request& request) {
  ABSL_RETURN_IF_ERROR(CheckOptionalId("page_token", request.page_token()));
  return CheckLimit("page_size", request.page_size(), kMaxPageSize, "entries");
}

absl::Status CheckName(std::string_view field, const std::string& name) {
  return name.empty() ? absl::InvalidArgumentError(absl::StrCat(field, ": is required"))
                      : absl::OkStatus();
}

absl::Status CheckFilter(const v1::EntryFilter& filter) {
  for (const int kind : filter.kinds()) {
    if (kind == v1::Entry::KIND_UNSPECIFIED || !v1::Entry::Kind_IsValid(kind))
      return absl::InvalidArgumentError("filter.kinds: has one that is not a known kind of entry");
  }
  if (filter.until_us() != 0 && filter.until_us() <= filter.since_us())
    return absl::InvalidArgumentError("filter.until_us: must be after since_us");
  return absl::OkStatus();
}

absl::Status CheckPlayer(const v1::ExecuteRequest& request) {
  ABSL_RETURN_IF_ERROR(
      CheckLimit("command", request.ByteSizeLong(), kMaxPlayerMessageBytes, "bytes"));
  if (request.explain() || request.dry_run())
    return absl::PermissionDeniedError("a player gets no trace or dry run");
  if (!request.as_player().empty())
    return absl::PermissionDeniedError("as_player: is for a server");
  return CheckPlayerCommand(request.command());
}

absl::Status CheckKeys(const v1::ExecuteRequest& request) {
  ABSL_RETURN_IF_ERROR(CheckOptionalId("key", request.key()));
  ABSL_RETURN_IF_ERROR(CheckOptionalId("client", request.client()));
  ABSL_RETURN_IF_ERROR(CheckOptionalId("parent_key", request.parent_key()));
  ABSL_RETURN_IF_ERROR(CheckOptionalId("as_player", request.as_player()));
  if (!request.client().empty() && request.key().empty())
    return absl::InvalidArgumentError("client: goes with a key");
  if (request.dry_run() && !request.as_player().empty())
    return absl::InvalidArgumentError("as_player: cannot go with dry_run");
  return absl::OkStatus();
}

absl::Status RequireNoHome(std::string_view field, const std::string& world) {
  if (!IsHome(world)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, ": an ID that starts with \"", kHomePrefix,
                   "\" is a character's home, which only park fills"));
}

absl::Status RequireHomeOf(const auth::Caller& caller, std::string_view field,
                           const std::string& entity) {
  ABSL_RETURN_IF_ERROR(CheckId(field, entity));
  ABSL_RETURN_IF_ERROR(CheckLimit(field, entity.size(), kMaxIdBytes - kHomePrefix.size(), "bytes"));
  return auth::RequireWorld(caller, HomeOf(entity));
}

absl::Status CheckRecipient(const auth::Caller& caller, const v1::Mail& mail) {
  if (mail.world().empty()) return RequireHomeOf(caller, "mail.to", mail.to());
  ABSL_RETURN_IF_ERROR(CheckId("mail.world", mail.world()));
  return auth::RequireWorld(caller, mail.world());
}

// A move, and mail, need a token for both of their worlds.
absl::Status CheckDestination(const auth::Caller& caller, const v1::Command& command,
                              const std::string& character) {
  if (command.has_mail()) return CheckRecipient(caller, command.mail());
  for (const v1::Command& each : command.atomic().commands()) {
    if (each.has_mail()) ABSL_RETURN_IF_ERROR(CheckRecipient(caller, each.mail()));
  }
  if (command.has_park()) {
    const std::string& entity = command.park().entity();
    return RequireHomeOf(caller, "park.entity", entity.empty() ? character : entity);
  }
  if (!command.has_transfer()) return absl::OkStatus();
  ABSL_RETURN_IF_ERROR(CheckId("transfer.to", command.transfer().to()));
  ABSL_RETURN_IF_ERROR(RequireNoHome("transfer.to", command.transfer().to()));
  return auth::RequireWorld(caller, command.transfer().to());
}

absl::Status RequireGrant(const v1::ExecuteRequest& request) {
  const auto is_grant = [&](const v1::Command& command) {
    const std::string& to = command.add_items().entity();
    return command.has_add_items() && (to.empty() || to == request.character());
  };
  const v1::Command& command = request.command();
  if (!request.character().empty() && !request.receipt().empty() && request.as_player().empty() &&
      (command.has_atomic() ? absl::c_all_of(command.atomic().commands(), is_grant)
                            : is_grant(command)))
    return absl::OkStatus();
  return absl::PermissionDeniedError(
      "the only command for the role support is add_items, to a character and with a receipt");
}

// The world that a character turns out to be in is checked once it has been found.
absl::Status CheckAddressee(const auth::Caller& caller, const v1::ExecuteRequest& request) {
  if (caller.role == kSupport) ABSL_RETURN_IF_ERROR(RequireGrant(request));
  if (request.character().empty()) {
    if (!request.receipt().empty())
      return absl::InvalidArgumentError("receipt: goes with a character");
    return Require(caller, kActors, request.world());
  }
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kReaders));
  ABSL_RETURN_IF_ERROR(RequireHomeOf(caller, "character", request.character()));
  const v1::Command& command = request.command();
  for (const auto& [field, is_set] : {std::pair("world", !request.world().empty()),
                                      {"client", !request.client().empty()},
                                      {"parent_key", !request.parent_key().empty()},
                                      {"advance", command.has_advance()},
                                      {"advance_clock", command.has_advance_clock()},
                                      {"set_clock", command.has_set_clock()},
                                      {"start_experience", command.has_start_experience()},
                                      {"trace", command.has_trace()}}) {
    if (is_set)
      return absl::InvalidArgumentError(absl::StrCat(field, ": cannot go with character"));
  }
  return CheckOptionalId("receipt", request.receipt());
}

absl::Status CheckPositions(const v1::WatchRequest& request) {
  constexpr int64_t kLongestSeconds = 60;
  constexpr int32_t kNanosInASecond = 1'000'000'000;
  const auto& interval = request.position_interval();
  if (interval.seconds() < 0 || interval.nanos() < 0 || interval.nanos() >= kNanosInASecond ||
      std::pair(interval.seconds(), interval.nanos()) > std::pair(kLongestSeconds, 0))
    return absl::InvalidArgumentError("position_interval: must be from 0 to 60 seconds");
  if (request.omit_positions() && request.has_position_interval())
    return absl::InvalidArgumentError("position_interval: cannot go with omit_positions");
  return absl::OkStatus();
}

}  // namespace

bool IsFiltered(const auth::Caller& caller, const v1::WatchRequest& request) {
  return caller.role == kPlayer || caller.interest != nullptr || request.has_interest() ||
         !request.client().empty() || request.omit_positions() || request.has_position_interval() ||
         request.compact();
}

absl::Status Admit(const auth::Caller& caller, const v1::GetForecastRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kAnyone, request.world()));
  return CheckId("entity", request.entity());
}

absl::Status Admit(const auth::Caller& caller, const v1::GetCatalogueRequest& request) {
  return Require(caller, kAnyone, request.world());
}

absl::Status Admit(const auth::Caller& caller, const v1::GetTooltipsRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kAnyone, request.world()));
  return CheckId("entity", request.entity());
}

absl::Status Admit(const auth::Caller& caller, const v1::PublishPackRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireFullAdmin(caller));
  return CheckOptionalId("name", request.name());
}

absl::Status Admit(const auth::Caller& caller, const v1::CreateWorldRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kAdmins, request.world()));
  if (!v1::Clock_IsValid(request.clock()))
    return absl::InvalidArgumentError("clock: is not a known kind of clock");
  ABSL_RETURN_IF_ERROR(RequireNoHome("world", request.world()));
  constexpr int64_t kShortest = 10;
  constexpr int64_t kLongest = int64_t{10} * 366 * 24 * 3600;
  if (const auto& after = request.expire_after();
      request.has_expire_after() &&
      (after.seconds() < kShortest || after.seconds() > kLongest || after.nanos() < 0))
    return absl::InvalidArgumentError("expire_after: must be from 10 seconds to 10 years");
  return CheckId("pack", request.pack());
}

absl::Status Admit(const auth::Caller& caller, const v1::ListPacksRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kStaff));
  if (uint32_t skip = 0;
      !request.page_token().empty() && !absl::SimpleAtoi(request.page_token(), &skip))
    return absl::InvalidArgumentError("page_token: did not come from ListPacks");
  return CheckPage(request);
}

// Worlds do not limit this: the admin of any world could give it the pack, and export it.
absl::Status Admit(const auth::Caller& caller, const v1::GetPackRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kStaff));
  return CheckId("pack", request.pack());
}

absl::Status Admit(const auth::Caller& caller, const v1::DiffPacksRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kStaff));
  ABSL_RETURN_IF_ERROR(CheckId("before", request.before()));
  return CheckId("after", request.after());
}

absl::Status Admit(const auth::Caller& caller, const v1::UpgradeWorldRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kAdmins, request.world()));
  return CheckId("pack", request.pack());
}

absl::Status Admit(const auth::Caller& caller, const v1::ExportRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kAdmins, request.world()));
  if (request.with_journal() && !request.entity().empty())
    return absl::InvalidArgumentError("with_journal: is for a whole world");
  return CheckOptionalId("entity", request.entity());
}

// An import publishes a pack, so it needs a full admin.
absl::Status Admit(const auth::Caller& caller, const v1::ImportRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireFullAdmin(caller));
  ABSL_RETURN_IF_ERROR(CheckId("world", request.world()));
  ABSL_RETURN_IF_ERROR(RequireNoHome("world", request.world()));
  return CheckOptionalId("entity", request.entity());
}

absl::Status Admit(const auth::Caller& caller, const v1::LocateEntityRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kAnyone));
  if (caller.role == kPlayer) return CheckId("entity", request.entity());
  return RequireHomeOf(caller, "entity", request.entity());
}

absl::Status Admit(const auth::Caller& caller, const v1::CreateCharacterRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kServers));
  ABSL_RETURN_IF_ERROR(RequireHomeOf(caller, "spawn.entity", request.spawn().entity()));
  ABSL_RETURN_IF_ERROR(CheckOptionalId("key", request.key()));
  ABSL_RETURN_IF_ERROR(
      CheckLimit("spawn", request.spawn().ByteSizeLong(), kMaxCommandBytes, "bytes"));
  return CheckId("pack", request.pack());
}

absl::Status Admit(const auth::Caller& caller, const v1::GetCharacterRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kReaders));
  return RequireHomeOf(caller, "character", request.character());
}

absl::Status Admit(const auth::Caller& caller, const v1::BanSubjectRequest& request) {
  constexpr int64_t kLongest = int64_t{100} * 366 * 24 * 3600;
  constexpr size_t kMaxReasonBytes = 1000;
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, request.server() ? kAdmins : kStaff));
  ABSL_RETURN_IF_ERROR(CheckId("subject", request.subject()));
  if (const int64_t seconds = request.duration().seconds();
      request.has_duration() && (seconds < 1 || seconds > kLongest))
    return absl::InvalidArgumentError("duration: must be from 1 second to 100 years");
  return CheckLimit("reason", request.reason().size(), kMaxReasonBytes, "bytes");
}

absl::Status Admit(const auth::Caller& caller, const v1::UnbanSubjectRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, request.server() ? kAdmins : kStaff));
  return CheckId("subject", request.subject());
}

absl::Status Admit(const auth::Caller& caller, const v1::ListBansRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kStaff));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::GetWorldRequest& request) {
  return Require(caller, kReaders, request.world());
}

absl::Status Admit(const auth::Caller& caller, const v1::ListWorldsRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kStaff));
  ABSL_RETURN_IF_ERROR(RequirePrefix(caller, request.prefix()));
  ABSL_RETURN_IF_ERROR(CheckOptionalId("prefix", request.prefix()));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::ListBusyWorldsRequest&) {
  return RequireAllWorlds(caller, kStaff);
}

absl::Status Admit(const auth::Caller& caller, const v1::DeleteWorldRequest& request) {
  return Require(caller, kAdmins, request.world());
}

absl::Status Admit(const auth::Caller& caller, const v1::GetEntityRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kReaders, request.world()));
  return CheckId("entity", request.entity());
}

absl::Status Admit(const auth::Caller& caller, const v1::ListEntitiesRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kReaders, request.world()));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::EvaluateRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kReaders, request.world()));
  return CheckLimit("formulas", request.formulas_size(), kMaxFormulas, "formulas");
}

absl::Status Admit(const auth::Caller& caller, const v1::CanActivateRequest& request) {
  return Require(caller, kReaders, request.world());
}

absl::Status Admit(const auth::Caller& caller, const v1::ExplainAttributeRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kReaders, request.world()));
  ABSL_RETURN_IF_ERROR(CheckId("entity", request.entity()));
  return CheckId("attribute", request.attribute());
}

absl::Status Admit(const auth::Caller& caller, const v1::ExecuteRequest& request) {
  ABSL_RETURN_IF_ERROR(CheckAddressee(caller, request));
  if (caller.role == kPlayer) ABSL_RETURN_IF_ERROR(CheckPlayer(request));
  ABSL_RETURN_IF_ERROR(CheckKeys(request));
  ABSL_RETURN_IF_ERROR(CheckDestination(caller, request.command(), request.character()));
  // Nesting that the gateway's parser accepts must not be too deep for the resolver's parser, or
  // the stream to the resolver, which other callers share, would break.
  const auto& grouped = request.command().atomic().commands();
  for (int i = 0; i < grouped.size(); ++i) {
    if (grouped[i].has_atomic()) {
      return absl::InvalidArgumentError(
          absl::StrCat("atomic.commands[", i, "].atomic: cannot be part of an atomic group"));
    }
  }
  return CheckLimit("command", request.command().ByteSizeLong(), kMaxCommandBytes, "bytes");
}

absl::Status Admit(const auth::Caller& caller, const v1::ExecuteBatchesRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kServers));
  return CheckLimit("requests", request.requests_size(), kMaxBatchCommands, "commands");
}

absl::Status Admit(const auth::Caller& caller, const v1::GetRequestRequest& request) {
  ABSL_RETURN_IF_ERROR(Require(caller, kAnyone, request.world()));
  if (ParseRequestId(request.request_id())) return absl::OkStatus();
  return absl::InvalidArgumentError("request_id: expected 32 hexadecimal digits");
}

absl::Status Admit(const auth::Caller& caller, const v1::ListEntriesRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kReaders));
  ABSL_RETURN_IF_ERROR(CheckFilter(request.filter()));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::ReadEntriesRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kReaders));
  ABSL_RETURN_IF_ERROR(CheckFilter(request.filter()));
  return CheckLimit("page_size", request.page_size(), kMaxPageSize, "entries");
}

absl::Status Admit(const auth::Caller& caller, const v1::ListHoldersRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kReaders));
  ABSL_RETURN_IF_ERROR(CheckName("item", request.item()));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::GetRankingRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kReaders));
  ABSL_RETURN_IF_ERROR(CheckName("attribute", request.attribute()));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::ListCharactersRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kReaders));
  ABSL_RETURN_IF_ERROR(CheckId("player", request.player()));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::ListSavesRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kStaff));
  ABSL_RETURN_IF_ERROR(CheckId("character", request.character()));
  return CheckPage(request);
}

absl::Status Admit(const auth::Caller& caller, const v1::RestoreCharacterRequest& request) {
  ABSL_RETURN_IF_ERROR(RequireAllWorlds(caller, kStaff));
  return RequireHomeOf(caller, "character", request.character());
}

absl::Status Admit(const auth::Caller& caller, const v1::EraseSubjectRequest& request) {
  constexpr int kMaxCharacters = 100;
  ABSL_RETURN_IF_ERROR(RequireFullAdmin(caller));
  ABSL_RETURN_IF_ERROR(
      CheckLimit("characters", request.characters_size(), kMaxCharacters, "characters"));
  for (const std::string& character : request.characters())
    ABSL_RETURN_IF_ERROR(RequireHomeOf(caller, "characters", character));
  return CheckId("subject", request.subject());
}

absl::Status Admit(const auth::Caller& caller, const v1::WatchRequest& request) {
  ABSL_RETURN_IF_ERROR(auth::RequireRole(caller, kAnyone));
  if (request.worlds().empty()) return absl::InvalidArgumentError("worlds: name at least one");
  ABSL_RETURN_IF_ERROR(CheckLimit("worlds", request.worlds_size(),
                                  caller.role == kPlayer ? kMaxPlayerWorlds : kMaxWatchedWorlds,
                                  "worlds"));
  ABSL_RETURN_IF_ERROR(CheckOptionalId("client", request.client()));
  ABSL_RETURN_IF_ERROR(CheckInterest(request.interest()));
  ABSL_RETURN_IF_ERROR(CheckPositions(request));
  absl::flat_hash_set<std::string_view> worlds;
  for (const std::string& world : request.worlds()) {
    ABSL_RETURN_IF_ERROR(CheckId("worlds", world));
    ABSL_RETURN_IF_ERROR(auth::RequireWorld(caller, world));
    if (!worlds.insert(world).second)
      return absl::InvalidArgumentError(absl::StrCat("worlds: ", Quoted(world), " is there twice"));
  }
  for (const auto& [world, cursor] : request.cursors()) {
    if (!worlds.contains(world)) {
      return absl::InvalidArgumentError(
          absl::StrCat("cursors: ", Quoted(world), " is not among the worlds"));
    }
    // A filtered watch's cursor has a suffix after the version, which identifies the filter.
    const std::string version =
        IsFiltered(caller, request) ? cursor.substr(0, cursor.find('/')) : cursor;
    if (!cursor.empty() &&
        store::Version::Parse(version).value_or(store::Version{}).sequence == 0) {
      return absl::InvalidArgumentError(absl::StrCat(
          "cursors: ", Quoted(cursor), " did not come from Watch, or from one with this filter"));
    }
  }
  return absl::OkStatus();
}

}  // namespace arbiter::gateway
