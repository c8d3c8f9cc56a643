#include "cli/command_line.h"

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "cli/arguments.h"
#include "cli/ban_commands.h"
#include "cli/designer/designer_commands.h"
#include "cli/designer/flags.h"
#include "cli/history_commands.h"
#include "cli/lifecycle_commands.h"
#include "cli/live/remote_stage.h"
#include "cli/live_commands.h"
#include "cli/load/skirmish.h"
#include "services/gateway/edge/origins.h"
#include "services/runtime/posix/loopback.h"
#include "services/runtime/version.h"

namespace arbiter::cli {
namespace {

constexpr uint64_t kMebibyte = 1U << 20U;
constexpr uint64_t kTebibyte = kMebibyte * kMebibyte;
constexpr uint16_t kResolverPort = 7410;
constexpr uint16_t kRecorderMetricsPort = 7422;
constexpr absl::Duration kCentury = absl::Hours(24 * 36500);

CLI::Option* RedisFlags(Flags& flags, store::RedisOptions& redis, const std::string& help) {
  const auto parse_url = [&redis](const std::string& text) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(redis.address, store::RedisAddress::Parse(text));
    return absl::OkStatus();
  };
  const auto parse_prefix = [&redis](const std::string& text) {
    redis.prefix = text;
    return text.find_first_of("{}") == std::string::npos
               ? absl::OkStatus()
               : absl::InvalidArgumentError("cannot contain { or }");
  };
  CLI::Option* url = flags.Parsed("redis", "URL", parse_url, help);
  // Flags take effect in the order declared, so these two win over the URL.
  flags.Value("redis-user", redis.address.login.user, "The user, instead of the URL's");
  flags.Value("redis-password", redis.address.login.password,
              "The password, instead of the URL's. Prefer the variable: others can see a flag");
  flags.Value("sentinel-user", redis.sentinel_login.user, "The user for sentinels");
  flags.Value("sentinel-password", redis.sentinel_login.password,
              "Their password, if they have one");
  flags
      .Value("redis-tls-authority", redis.tls.authority_file,
             "What signs Redis' certificates. The default is the system's")
      ->type_name("FILE");
  flags.Value("redis-tls-name", redis.tls.name,
              "The name in them. The default is each server's host");
  flags
      .Value("redis-tls-certificate", redis.tls.certificate_file,
             "A certificate to show, for a Redis that asks for one")
      ->type_name("FILE");
  flags.Value("redis-tls-key", redis.tls.key_file, "Its private key")->type_name("FILE");
  flags.Choice(
      "durability", redis.durability, {"auto", "primary", "replicas", "disk"},
      "What must have a write before it is acknowledged. With auto, all of Redis' replicas "
      "must, or its disk if it has none");
  flags.Count("durability-replicas", redis.replicas, 0, 16,
              "The fewest replicas that must have it too. At the level replicas, at least 1 does");
  flags.Parsed("redis-prefix", "TEXT", parse_prefix, "What every key in Redis starts with")
      ->default_str(redis.prefix);
  flags.Time("redis-timeout", redis.timeout, absl::Milliseconds(100), absl::Minutes(1),
             "How long Redis may be silent");
  flags.Count("partitions", redis.partitions, 1, 4096,
              "How many partitions worlds hash to. Read only at the very first start");
  return url;
}

CLI::Option* DatabaseFlags(Flags& flags, sql::ConnectionOptions& database,
                           const std::string& help) {
  CLI::Option* url = flags.Value("database", database.url, help)->type_name("URL");
  flags.Value("database-password", database.password,
              "The password, instead of the URL's. Prefer the variable: others can see a flag");
  flags
      .Value("database-tls-authority", database.authority_file,
             "What signs PostgreSQL's certificate. The default is the system's")
      ->type_name("FILE");
  flags.Time("database-timeout", database.timeout, absl::Milliseconds(100), absl::Hours(1),
             "How long one statement may take");
  return url;
}

// Returns the flag for dormancy.
CLI::Option* RecorderFlags(Flags& flags, recorder::Options& options) {
  flags.Time("retention", options.retention, absl::Seconds(1), kCentury,
             "How long entries and saves are kept");
  return flags.Time("dormant-after", options.dormant_after, absl::Milliseconds(100), kCentury,
                    "How long a parked character goes unused before it leaves Redis");
}

void ResolverFlags(Flags& flags, resolver::Options& options) {
  flags.Time("lease", options.lease, absl::Milliseconds(100), absl::Hours(24),
             "How long a silent resolver keeps its partitions");
  // Clients resend for 20 seconds, and a gateway for up to 10 more. A shorter window would let a
  // command run twice.
  flags.Time("repeat-window", options.host.repeat_window, absl::Seconds(30), absl::Hours(24),
             "How long a finished request is remembered");
  flags.Count("journal-bytes", options.host.journal_bytes, 1024, kTebibyte,
              "The size of journal that a world is slowed down to stay within");
  flags.Count("feed-bytes", options.host.feed_bytes, 1024, kTebibyte,
              "How much of its recent events a world keeps for watchers");
  flags.Time("awake-time", options.host.awake_time, absl::Seconds(5), absl::Hours(24),
             "How long an unused world's timers run on time");
  flags.Time("cache-time", options.cache_time, absl::Seconds(5), absl::Hours(24),
             "How long an unused world stays in memory");
  flags.Count("cache-entities", options.cache_entities, 1, 10'000'000'000,
              "How many entities stay in memory before unused worlds go early");
  flags.Count("work-budget", options.host.budget.work, 1000, 1'000'000'000,
              "The most work for one command or timer");
  flags.Count(
      "outbox-bytes", options.outbox_bytes, 1024, kTebibyte,
      "How much may wait for the database before requests that would be recorded are refused");
  flags.Time("save-interval", options.host.save_interval, absl::Seconds(1), absl::Hours(24),
             "How often a character is saved while it plays");
  flags.Count("ability-labels", options.ability_labels, 0, 10'000,
              "How many abilities get a series of their own in the metrics");
}

void LogFlags(Flags& flags, logging::Options& log) {
  flags.Choice("log-format", log.format, {"text", "json"}, "How the log is written");
  flags.Choice("log-level", log.level, {"debug", "info", "warning", "error"},
               "The least that is logged. Admin actions are info, and every request is debug");
}

void GatewayFlags(Flags& flags, ServicesOptions& services) {
  gateway::Options& options = services.gateway;
  flags.Time("request-timeout", options.timeout, absl::Milliseconds(100), absl::Seconds(10),
             "How long a request is retried on resolvers");
  flags.Count("max-queued", options.max_queued, 1, 100'000'000,
              "The most requests that may be waiting");
  flags.Count("watch-backlog-bytes", options.watch_backlog_bytes, 1024, kTebibyte,
              "How far a server may fall behind in reading");
  flags.Count("player-backlog-bytes", options.player_backlog_bytes, 1024, kTebibyte,
              "How far a player may");
  flags.Time("watch-delay", options.watch_delay, absl::ZeroDuration(), absl::Seconds(1),
             "The longest that a busy gateway holds others' events back from a player");
  flags.Count("player-rate", options.player_rate, 0, 1'000'000,
              "The most requests a second from one player. 0 is no limit");
  flags.Count("server-rate", options.server_rate, 0, 100'000'000,
              "The same for one server's subject");
  const auto parse_origins = [&options](const std::string& text) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(options.allowed_origins, gateway::ParseOrigins(text));
    return absl::OkStatus();
  };
  flags
      .Parsed("allowed-origins", "ORIGIN,...", parse_origins,
              "The web pages that may call it, such as https://game.example")
      ->default_str(absl::StrJoin(options.allowed_origins, ","));
  flags.Count("max-web-connections", services.max_web_connections, 1, 10'000'000,
              "The most connections to the web port");
  flags
      .Value("console", services.console_folder,
             "The console's files. The default is the install's")
      ->type_name("DIR");
  flags.Switch("no-console", services.no_console, "Serve no console");

  flags
      .Value("jwt-keys", services.game_keys.paths,
             "A file or folder with keys of the game's own tokens: .pem, .json or .secret. Can be "
             "repeated")
      ->type_name("PATH")
      ->default_str("");
  flags.Value("jwt-issuer", services.game_keys.policy.issuer,
              "The iss that those tokens must have");
  flags.Value("jwt-audience", services.game_keys.policy.audience, "The aud that they must have");
  flags.Switch("jwt-servers", services.game_keys.policy.allow_servers,
               "Let them claim the role server. Otherwise each is a player's");
  flags
      .Value("jwt-subject-claim", services.game_keys.policy.subject_claim,
             "The claim that says who such a token is for")
      ->type_name("NAME");
  flags
      .Value("jwt-worlds-claim", services.game_keys.policy.worlds_claim,
             "The claim that lists its worlds")
      ->type_name("NAME");
  flags
      .Value("jwt-default-worlds", services.game_keys.policy.default_worlds,
             "The worlds of a player whose token lacks that claim, such as lobby,zone-*")
      ->type_name("ID,...")
      ->delimiter(',')
      ->default_str("");
}

Runner DeclareUp(Flags& flags) {
  auto options = std::make_shared<UpOptions>();
  flags
      .Value("data", options->key.data_folder,
             "The folder for the key, the history and Redis' files")
      ->type_name("DIR");
  flags.Count("port", options->port, 0, std::numeric_limits<uint16_t>::max() - 2,
              "gRPC is on N, the web on N+1, and metrics on N+2. 0 picks free ports");
  flags
      .Value("pack", options->packs,
             "A pack to publish, under the name of its folder or file. Can be repeated")
      ->type_name("PATH")
      ->default_str("");
  flags.Switch("watch", options->watch, "Publish each pack again when it is saved");
  const CLI::Option* redis =
      RedisFlags(flags, options->services.redis, "A Redis to use instead of a private one");
  flags.Value("redis-server", options->redis_program, "The program to run as the private Redis")
      ->type_name("PATH");
  KeyFlags(flags, options->key);
  ResolverFlags(flags, options->services.resolver);
  options->services.gateway.allowed_origins = {"http://localhost:*", "http://127.0.0.1:*"};
  GatewayFlags(flags, options->services);
  LogFlags(flags, options->services.log);
  const CLI::Option* database = DatabaseFlags(
      flags, options->services.database, "A database to use instead of SQLite in the data folder");
  const CLI::Option* dormancy = RecorderFlags(flags, options->services.recorder.emplace());
  return [options, redis, database, dormancy] {
    options->private_redis = redis->empty();
    // Whoever backs that Redis up does not expect its characters to move to this folder.
    if (!redis->empty() && database->empty() && dormancy->empty())
      options->services.recorder->dormant_after = absl::ToChronoMicroseconds(kCentury);
    return Up(*options);
  };
}

struct ServiceOptions {
  KeySource key;
  ServicesOptions services;
};

// Returns the flag for the database.
CLI::Option* CommonServiceFlags(Flags& flags, ServiceOptions& options) {
  flags.Address("metrics-listen", options.services.status_address,
                "Where to serve /metrics, /healthz and /readyz");
  RedisFlags(flags, options.services.redis,
             "redis://HOST, redis+sentinel://HOST,.../SERVICE or redis+cluster://HOST,... Use "
             "rediss for TLS")
      ->required();
  TlsOptions& tls = options.services.tls;
  flags
      .Value("tls-certificate", tls.certificate_file,
             "Turns TLS on for every listener, and between the services")
      ->type_name("FILE");
  flags.Value("tls-key", tls.key_file, "Its private key")->type_name("FILE");
  LogFlags(flags, options.services.log);
  return DatabaseFlags(
      flags, options.services.database,
      "postgres://USER@HOST/DATABASE or sqlite:PATH, for the history. Give every service the same");
}

void ServiceFlags(Flags& flags, ServiceOptions& options, HostPort& address) {
  options.services.status_address = Loopback(address.port + 2);
  flags.Address("listen", address, "Where to serve gRPC");
  CommonServiceFlags(flags, options);
  KeyFlags(flags, options.key);
  TlsOptions& tls = options.services.tls;
  flags
      .Value("tls-authority", tls.authority_file,
             "What signs the services' certificates. The default is the system's")
      ->type_name("FILE");
  flags.Switch("mutual-tls", tls.mutual,
               "Resolvers take only gateways with a certificate from that authority");
  flags.Time("drain-timeout", options.services.drain_timeout, absl::ZeroDuration(), absl::Hours(1),
             "When stopping, how long calls get to finish");
}

Runner DeclareGateway(Flags& flags) {
  auto options = std::make_shared<ServiceOptions>();
  ServiceFlags(flags, *options, options->services.gateway_address.emplace(Loopback(kDefaultPort)));
  const auto parse_resolvers = [options](const std::string& text) -> absl::Status {
    for (const std::string_view address : absl::StrSplit(text, ',')) {
      ABSL_ASSIGN_OR_RETURN(const HostPort parsed,
                            HostPort::Parse(absl::StripAsciiWhitespace(address)));
      options->services.gateway.resolvers.push_back(parsed.ToString());
    }
    return absl::OkStatus();
  };
  flags
      .Parsed("resolvers", "HOST:PORT,...", parse_resolvers,
              "Resolvers to ask first. They know of the others")
      ->required();
  options->services.web_address = Loopback(kDefaultPort + 1);
  flags.Address("web-listen", options->services.web_address, "Where to serve HTTP and WebSocket");
  flags.Value("resolver-name", options->services.tls.resolver_name,
              "The name in resolvers' certificates. The default is each one's host");
  GatewayFlags(flags, options->services);
  flags.Time("drain-delay", options->services.drain_delay, absl::ZeroDuration(), absl::Hours(1),
             "When told to stop, how long to serve on while load balancers notice");
  return [options] { return RunService(options->key, options->services); };
}

Runner DeclareResolver(Flags& flags) {
  auto options = std::make_shared<ServiceOptions>();
  ServiceFlags(flags, *options,
               options->services.resolver_address.emplace(Loopback(kResolverPort)));
  const auto parse_advertise = [options](const std::string& text) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(const HostPort address, HostPort::Parse(text));
    options->services.resolver.address = address.ToString();
    return absl::OkStatus();
  };
  flags.Parsed("advertise", "HOST:PORT", parse_advertise,
               "How gateways reach this very resolver. The default is --listen");
  ResolverFlags(flags, options->services.resolver);
  return [options] { return RunService(options->key, options->services); };
}

Runner DeclareRecorder(Flags& flags) {
  auto options = std::make_shared<ServiceOptions>();
  options->services.status_address = Loopback(kRecorderMetricsPort);
  CommonServiceFlags(flags, *options)->required();
  RecorderFlags(flags, options->services.recorder.emplace());
  return [options] { return RunService(options->key, options->services); };
}

Runner DeclareToken(Flags& flags) {
  auto options = std::make_shared<TokenOptions>();
  const auto parse_role = [options](const std::string& text) {
    options->caller.role = auth::RoleNamed(text).value_or(auth::Role::kGateway);
    return options->caller.role == auth::Role::kGateway
               ? absl::InvalidArgumentError("expected admin, support, server or player")
               : absl::OkStatus();
  };
  flags.Parsed("role", "admin|support|server|player", parse_role, "What the holder may do")
      ->required();
  // A script's unset variable must not give a token that is shared or sees everything.
  const auto not_empty = [](std::string& value) {
    return [&value](const std::string& text) {
      value = text;
      return text.empty() ? absl::InvalidArgumentError("is empty") : absl::OkStatus();
    };
  };
  flags.Parsed("subject", "TEXT", not_empty(options->caller.subject),
               "Who the holder is. The default is the role's name");
  flags
      .Value("world", options->worlds,
             "A world that it is limited to, or the start of IDs and then *. Can be repeated")
      ->type_name("ID")
      ->default_str("");
  flags.Parsed("interest", "JSON", not_empty(options->interest),
               R"(All that its watches get, such as {"around": "hero", "radius": 50})");
  flags.Time("lifetime", options->lifetime, absl::Seconds(1), absl::Hours(24 * 3650),
             "How long the token is good for");
  flags.Value("data", options->key.data_folder, "The folder of the `arbiter up` whose key to use")
      ->type_name("DIR");
  KeyFlags(flags, options->key);
  return [options] { return PrintToken(*options); };
}

Runner DeclareLoad(Flags& flags) {
  auto options = std::make_shared<SkirmishOptions>();
  auto remote = std::make_shared<Remote>(Remote{Loopback(kDefaultPort).ToString()});
  Argument(flags, "PACK", options->pack, "A published pack's name or ID");
  Argument(flags, "ARCHETYPE", options->archetype, "That of every entity");
  Argument(flags, "ABILITY", options->ability, "What each uses on the next");
  flags.Count("worlds", options->worlds, 1, 10'000, "How many worlds to make");
  flags.Count("entities", options->entities, 1, 1000,
              "How many are in each. They all act in each batch");
  flags.Count("rate", options->rate, 0, 10'000'000, "Commands a second. 0 is as many as it takes");
  flags.Time("time", options->time, absl::Milliseconds(1), absl::Hours(1), "How long to go on");
  flags.Time("advance", options->advance, absl::ZeroDuration(), absl::Hours(24),
             "Use manual clocks, and move a world on this far before each batch");
  flags.Switch("json", options->json, "Print the results as JSON");
  RemoteFlags(flags, *remote, "The gateway");
  return [options, remote]() -> Exit {
    ABSL_ASSIGN_OR_RETURN(const client::Client client, Connect(*remote));
    return Done(PlaySkirmish(client, *options));
  };
}

OpenStage DeclareRemoteStage(Flags& flags) {
  auto remote = std::make_shared<Remote>();
  auto client = std::make_shared<std::optional<client::Client>>();
  RemoteFlags(flags, *remote, "A gateway to run through, instead of in this process");
  return [remote, client]() -> absl::StatusOr<std::unique_ptr<Stage>> {
    if (remote->address.empty()) return nullptr;
    ABSL_ASSIGN_OR_RETURN(client::Client connected, Connect(*remote));
    return std::make_unique<RemoteStage>(client->emplace(std::move(connected)));
  };
}

Runner DeclarePush(Flags& flags) {
  auto pack = std::make_shared<std::string>();
  auto name = std::make_shared<std::string>();
  auto remote = std::make_shared<Remote>(Remote{Loopback(kDefaultPort).ToString()});
  flags.app().add_option("PACK", *pack, "A file or a folder")->required();
  flags.Value("name", *name,
              "The name to publish under. The default is that of the folder or file");
  RemoteFlags(flags, *remote, "The gateway");
  auto json = std::make_shared<bool>();
  flags.Switch("json", *json, "Print the ID as JSON");
  return [=] { return Push(*pack, *name, *remote, *json); };
}

}  // namespace

int RunCommandLine(int argc, char** argv) {
  CLI::App app("Arbiter runs gameplay abilities and effects against state in Redis.", "arbiter");
  app.require_subcommand(1);
  app.set_version_flag("--version", std::string(kVersion));
  Subcommands subcommands;
  subcommands.Add(app, "up", DeclareUp,
                  "Run a gateway, a resolver, a recorder and a private Redis, on loopback");
  subcommands.Add(app, "gateway", DeclareGateway, "Run a gateway");
  subcommands.Add(app, "resolver", DeclareResolver, "Run a resolver");
  subcommands.Add(app, "recorder", DeclareRecorder, "Run a recorder, which keeps the history");
  subcommands.Add(app, "token", DeclareToken, "Print a token");
  AddDesignerCommands(app, subcommands, DeclareRemoteStage);
  subcommands.Add(*app.add_subcommand("pack", "Manage packs")->require_subcommand(1), "push",
                  DeclarePush, "Publish a pack, and print its ID");
  subcommands.Add(app, "load", DeclareLoad,
                  "Drive a deployment with your own pack, and report throughput and latency");
  AddLiveCommands(app, subcommands);
  AddLifecycleCommands(app, subcommands);
  AddBanCommands(app, subcommands);
  AddHistoryCommands(app, subcommands);

  return subcommands.Run(app, argc, argv);
}

}  // namespace arbiter::cli
