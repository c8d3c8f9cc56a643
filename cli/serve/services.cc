#include "cli/serve/services.h"

#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <deque>
#include <utility>

#include "absl/random/random.h"
#include "absl/status/status_macros.h"
#include "absl/synchronization/notification.h"
#include "cli/serve/console_files.h"
#include "services/auth/jwt/token_authenticator.h"
#include "services/gateway/edge/console_pages.h"
#include "services/gateway/edge/grpc_service.h"
#include "services/gateway/edge/grpc_transport.h"
#include "services/gateway/edge/openssl_sha256.h"
#include "services/gateway/edge/web.h"
#include "services/recorder/recorder.h"
#include "services/resolver/edge/grpc_service.h"
#include "services/runtime/grpc/grpc_server.h"
#include "services/runtime/grpc/open_streams.h"
#include "services/runtime/http/status_pages.h"
#include "services/runtime/metrics.h"
#include "services/runtime/posix/event_loop.h"
#include "services/runtime/posix/process_metrics.h"
#include "services/runtime/posix/prometheus_registry.h"
#include "services/runtime/posix/stderr_log.h"
#include "services/runtime/version.h"
#include "services/store/redis/redis_store.h"

namespace arbiter::cli {
namespace {

constexpr Micros kKeyRefresh = std::chrono::seconds(1);
// Half of the memory that the chart gives a gateway.
constexpr size_t kGatewayGrpcBytes = size_t{512} << 20U;
constexpr timespec kTick = {.tv_sec = 0, .tv_nsec = 50'000'000};

sigset_t StopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Under nohup SIGHUP is ignored, and waiting for the signal would undo that.
  struct sigaction hangup = {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  return signals;
}

// A connection, and the thread that uses it. Each service has its own, so that a slow question
// holds up neither the recorder nor a character that is waking.
struct DatabaseLink {
  DatabaseLink(std::unique_ptr<sql::Connection> opened, EventLoop& home,
               metrics::Registry& registry)
      : connection(std::move(opened)), database(*connection, worker, home, home, registry) {}

  std::unique_ptr<sql::Connection> connection;
  EventLoop worker;
  history::Database database;
};

class RunningServices final : public Services {
 public:
  explicit RunningServices(ServicesOptions options)
      : options_(std::move(options)), log_(LogOf(options_)) {}

  ~RunningServices() override {
    if (web_server_ != nullptr) web_server_->StopListening();
    gateway_server_.Stop(options_.drain_timeout);
    if (web_server_ != nullptr) web_server_->Stop(options_.drain_timeout);
    if (transport_ != nullptr) transport_->Shutdown();
    if (resolver_ != nullptr) {
      absl::Notification left;
      loop_.Post([&] { resolver_->Leave([&] { left.Notify(); }); });
      left.WaitForNotification();
    }
    resolver_server_.Stop(options_.drain_timeout);
    if (status_server_ != nullptr) status_server_->Stop(Micros(0));
    loop_.Call([] {});  // Lets the streams that have just ended free themselves.
    for (DatabaseLink& link : databases_) link.worker.Stop();
    slow_worker_.Stop();
    worker_.Stop();
    loop_.Stop();
    log_.Write(Level::kInfo, "stopped");
  }

  absl::Status Start(const std::optional<auth::Key>& key) {
    ABSL_ASSIGN_OR_RETURN(
        store_, store::OpenRedisStore(loop_, options_.redis, registry_,
                                      [this](absl::Status why) { unfit_ = std::move(why); }));
    if (options_.recorder) ABSL_RETURN_IF_ERROR(StartRecorder(*options_.recorder));
    if (options_.resolver_address) ABSL_RETURN_IF_ERROR(StartResolver(key.value()));
    if (options_.gateway_address) ABSL_RETURN_IF_ERROR(StartGateway(key.value()));
    const auto readiness = [this] {
      const absl::Status ready = Readiness();
      return ready.ok() && !serving_ ? absl::UnavailableError("starting or stopping") : ready;
    };
    ABSL_ASSIGN_OR_RETURN(status_server_,
                          HttpServer::Start(loop_, {options_.status_address, options_.tls},
                                            StatusPages(registry_, readiness)));
    options_.status_address.port = status_server_->port();
    log_.Write(Level::kInfo, "listening",
               {{"version", kVersion},
                {"grpc", options_.grpc_address()},
                {"web", web_server_ == nullptr ? "" : options_.web_address.ToString()},
                {"metrics", options_.status_address.ToString()}});
    return absl::OkStatus();
  }

  const ServicesOptions& options() const override { return options_; }

  absl::Status Serve(const std::function<absl::Status()>& on_ready,
                     const std::function<absl::Status()>& on_tick) override {
    const sigset_t signals = StopSignals();
    bool was_ready = false;
    while (sigtimedwait(&signals, nullptr, &kTick) < 0) {
      absl::Status unfit;
      bool ready = false;
      loop_.Call([&] {
        unfit = unfit_;
        ready = Readiness().ok();
      });
      ABSL_RETURN_IF_ERROR(unfit);
      if (ready && !serving_) ABSL_RETURN_IF_ERROR(on_ready());
      if (ready != std::exchange(was_ready, ready)) SetHealth(ready);
      if (ready) serving_ = true;
      ABSL_RETURN_IF_ERROR(on_tick());
    }
    serving_ = false;
    SetHealth(false);
    log_.Write(Level::kInfo, "draining");
    // A second signal cuts the delay short.
    const timespec delay = absl::ToTimespec(absl::FromChrono(options_.drain_delay));
    sigtimedwait(&signals, nullptr, &delay);
    return absl::OkStatus();
  }

 private:
  // Null if there is no database.
  absl::StatusOr<history::Database*> OpenDatabase() {
    if (options_.database.url.empty()) return nullptr;
    ABSL_ASSIGN_OR_RETURN(std::unique_ptr<sql::Connection> connection, sql::Open(options_.database),
                          _.SetPrepend() << "--database: ");
    return &databases_.emplace_back(std::move(connection), loop_, registry_).database;
  }

  absl::Status StartRecorder(const recorder::Options& options) {
    AddBuildInfo(registry_, "recorder");
    ABSL_ASSIGN_OR_RETURN(history::Database* const database, OpenDatabase());
    if (database == nullptr) return absl::InvalidArgumentError("a recorder needs --database");
    loop_.Call([&] {
      recorder_ = std::make_unique<recorder::Recorder>(recorder::Environment{
          loop_, *store_, *database, recorder_metrics_.emplace(registry_), options});
    });
    return absl::OkStatus();
  }

  absl::Status StartResolver(const auth::Key& key) {
    ABSL_ASSIGN_OR_RETURN(history::Database* const database, OpenDatabase());
    AddBuildInfo(registry_, "resolver");
    resolver_door_.emplace(key, registry_, resolver::kLog,
                           [this](std::string_view peer) { resolver_server_.Admit(peer); });
    ABSL_ASSIGN_OR_RETURN(
        options_.resolver_address,
        resolver_server_.Start(
            {*options_.resolver_address, options_.tls},
            resolver::MakeGrpcService(resolver_, resolver_streams_, *resolver_door_)));
    if (options_.resolver.address.empty())
      options_.resolver.address = options_.resolver_address->ToString();
    loop_.Call([&] {
      resolver_ = std::make_unique<resolver::Resolver>(resolver::Environment{
          loop_, loop_, worker_, slow_worker_, *store_, random_,
          resolver_metrics_.emplace(registry_, options_.resolver.ability_labels), options_.resolver,
          database});
    });
    return absl::OkStatus();
  }

  absl::Status StartGateway(const auth::Key& key) {
    ABSL_ASSIGN_OR_RETURN(history::Database* const database, OpenDatabase());
    AddBuildInfo(registry_, "gateway");
    if (options_.gateway.resolvers.empty())
      options_.gateway.resolvers = {options_.resolver.address};
    gateway_door_.emplace(key, registry_, gateway::kLog,
                          [this](std::string_view peer) { gateway_server_.Admit(peer); });
    ABSL_RETURN_IF_ERROR(FollowGameKeys());
    ABSL_ASSIGN_OR_RETURN(transport_, gateway::GrpcTransport::Make(loop_, key, options_.tls));
    loop_.Call([&] {
      gateway_ = std::make_unique<gateway::Gateway>(
          gateway::Environment{loop_, loop_, worker_, slow_worker_, *store_, *transport_, random_,
                               gateway_metrics_.emplace(registry_), options_.gateway, database});
    });
    // Games and players show tokens, not certificates.
    const TlsOptions tls{options_.tls.certificate_file, options_.tls.key_file};
    ABSL_ASSIGN_OR_RETURN(
        options_.gateway_address,
        gateway_server_.Start(
            {*options_.gateway_address, tls, gateway::kMaxMessageBytes, kGatewayGrpcBytes},
            gateway::MakeGrpcService(*gateway_, gateway_streams_, *gateway_door_)));
    gateway::ConsoleFiles console;
    if (!options_.no_console) {
      ABSL_ASSIGN_OR_RETURN(console, ReadConsole(options_.console_folder));
    }
    options_.no_console = console.empty();
    ABSL_ASSIGN_OR_RETURN(
        web_server_,
        HttpServer::Start(
            loop_, {options_.web_address, tls, options_.max_web_connections},
            gateway::WithConsole(std::move(console),
                                 gateway::WebApi(*gateway_, gateway_streams_, *gateway_door_))));
    options_.web_address.port = web_server_->port();
    return absl::OkStatus();
  }

  absl::Status FollowGameKeys() {
    const auto use =
        [this, &keys = AddGauge(registry_, "arbiter_game_keys", "The game's keys that are in use."),
         &errors = AddGauge(registry_, "arbiter_game_key_errors",
                            "The game's key files and keys that cannot be used now.")](
            const GameKeyFiles::Loaded& loaded) {
          if (loaded.keys == nullptr) return;
          gateway_door_->SetGameKeys(loaded.keys);
          const auto key_count = static_cast<double>(loaded.keys->size());
          const auto error_count = static_cast<double>(loaded.errors.size());
          keys.Set(key_count);
          errors.Set(error_count);
          for (const std::string& error : loaded.errors)
            log_.Write(Level::kError, "cannot use a game key", {{"error", error}});
          log_.Write(Level::kInfo, "read the game's keys",
                     {{"keys", key_count}, {"errors", error_count}});
        };
    ABSL_ASSIGN_OR_RETURN(const GameKeyFiles::Loaded first, game_keys_.LoadFirst());
    use(first);
    worker_.Every(kKeyRefresh, [this, use] { use(game_keys_.LoadIfChanged()); });
    return absl::OkStatus();
  }

  // Runs on the event loop.
  absl::Status Readiness() const {
    absl::Status status;
    if (gateway_ != nullptr) status.Update(gateway_->readiness());
    if (resolver_ != nullptr) status.Update(resolver_->readiness());
    if (recorder_ != nullptr) status.Update(recorder_->readiness());
    return status;
  }

  void SetHealth(bool serving) {
    gateway_server_.SetServing(serving);
    resolver_server_.SetServing(serving);
  }

  ServicesOptions options_;
  logging::Channel log_;
  PrometheusRegistry registry_;
  absl::BitGen random_;
  EventLoop loop_;
  EventLoop worker_;
  EventLoop slow_worker_;
  std::unique_ptr<store::Store> store_;
  absl::Status unfit_;  // Used only on the event loop.
  std::atomic<bool> serving_ = false;

  std::deque<DatabaseLink> databases_;
  std::optional<recorder::Metrics> recorder_metrics_;
  std::unique_ptr<recorder::Recorder> recorder_;

  std::optional<resolver::Metrics> resolver_metrics_;
  std::unique_ptr<resolver::Resolver> resolver_;
  std::optional<auth::TokenAuthenticator> resolver_door_;
  OpenStreams resolver_streams_{loop_};
  GrpcServer resolver_server_{"arbiter.internal.ResolverService", resolver_streams_};

  std::optional<gateway::Metrics> gateway_metrics_;
  std::unique_ptr<gateway::GrpcTransport> transport_;
  std::unique_ptr<gateway::Gateway> gateway_;
  GameKeyFiles game_keys_{options_.game_keys};
  std::optional<auth::TokenAuthenticator> gateway_door_;
  OpenStreams gateway_streams_{loop_};
  GrpcServer gateway_server_{"arbiter.v1.ArbiterService", gateway_streams_};
  std::unique_ptr<HttpServer> web_server_;

  std::unique_ptr<HttpServer> status_server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Services>> Services::Start(ServicesOptions options,
                                                          const std::optional<auth::Key>& key) {
  auto services = std::make_unique<RunningServices>(std::move(options));
  ABSL_RETURN_IF_ERROR(services->Start(key));
  return services;
}

void PrepareToServe(const logging::Options& log) {
  const sigset_t signals = StopSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  // Each player has a socket, and the usual soft limit is 1,024.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  logging::Start(log);
  gateway::UseSha256(gateway::OpenSslSha256);
}

logging::Channel LogOf(const ServicesOptions& options) {
  if (!options.resolver_address) return options.gateway_address ? gateway::kLog : recorder::kLog;
  return options.gateway_address ? logging::Channel("up") : resolver::kLog;
}

}  // namespace arbiter::cli
