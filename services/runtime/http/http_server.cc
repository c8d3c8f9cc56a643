#include "services/runtime/http/http_server.h"

#include "absl/container/flat_hash_set.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/notification.h"
#include "services/runtime/anonymous_pool.h"
#include "services/runtime/http/http_connection.h"
#include "services/runtime/log.h"

namespace arbiter {
namespace {

using boost::asio::ip::tcp;
using boost::system::error_code;
using TlsContext = boost::asio::ssl::context;

constexpr auto kAcceptRetry = std::chrono::milliseconds(100);
constexpr logging::Channel kLog("http");

absl::StatusOr<std::shared_ptr<TlsContext>> LoadTls(const TlsOptions& tls) try {
  if (!tls.enabled()) return nullptr;
  auto context = std::make_shared<TlsContext>(TlsContext::tls_server);
  context->set_options(TlsContext::no_tlsv1 | TlsContext::no_tlsv1_1);
  context->use_certificate_chain_file(tls.certificate_file);
  context->use_private_key_file(tls.key_file, TlsContext::pem);
  return context;
} catch (const boost::system::system_error& error) {
  return absl::InvalidArgumentError(absl::StrCat("cannot use ", tls.certificate_file, " with ",
                                                 tls.key_file, ": ", error.code().message()));
}

class Server final : public HttpServer {
 public:
  Server(EventLoop& loop, Options options, tcp::acceptor acceptor, std::shared_ptr<TlsContext> tls,
         Route route)
      : loop_(loop),
        options_(std::move(options)),
        acceptor_(std::move(acceptor)),
        port_(acceptor_.local_endpoint().port()),
        tls_(std::move(tls)),
        route_(std::move(route)) {
    loop.Post([this] { Accept(); });
    if (tls_ != nullptr) loop.Every(kTlsRefresh, [this] { RenewTls(); });
  }

  uint16_t port() const override { return port_; }

  void StopListening() override {
    loop_.Call([this] {
      error_code ignored;
      std::ignore = acceptor_.close(ignored);
      for (HttpConnection* connection : connections_) connection->Retire();
      NoteIfDone();
    });
  }

  void Stop(Micros patience) override {
    StopListening();
    done_.WaitForNotificationWithTimeout(absl::FromChrono(patience));
    loop_.Call([this] {
      for (HttpConnection* connection : connections_) connection->Cut();
    });
    done_.WaitForNotification();
  }

 private:
  void Accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) {
        kLog.WriteRateLimited(Level::kWarning, "cannot accept a connection",
                              {{"error", error.message()}});
        loop_.After(kAcceptRetry, [this] { Accept(); });
        return;
      }
      if (connections_.size() < options_.max_connections) {
        connections_.insert(HttpConnection::Open(std::move(socket), tls_, route_, anonymous_,
                                                 [this](HttpConnection* closed) {
                                                   connections_.erase(closed);
                                                   NoteIfDone();
                                                 }));
      } else {
        kLog.WriteRateLimited(Level::kWarning, "too many connections",
                              {{"listener", options_.address.ToString()}});
      }
      Accept();
    });
  }

  void RenewTls() {
    const absl::StatusOr<std::shared_ptr<TlsContext>> renewed = LoadTls(options_.tls);
    if (!renewed.ok())
      kLog.WriteRateLimited(Level::kError, "kept the earlier certificate",
                            {{"error", renewed.status().message()}});
    tls_ = renewed.value_or(tls_);
  }

  void NoteIfDone() {
    if (!acceptor_.is_open() && connections_.empty() && !done_.HasBeenNotified()) done_.Notify();
  }

  EventLoop& loop_;
  const Options options_;
  tcp::acceptor acceptor_;
  uint16_t port_;
  std::shared_ptr<TlsContext> tls_;
  const Route route_;
  AnonymousPool anonymous_;
  absl::flat_hash_set<HttpConnection*> connections_;
  absl::Notification done_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(EventLoop& loop,
                                                              const Options& options,
                                                              Route route) try {
  ABSL_ASSIGN_OR_RETURN(std::shared_ptr<TlsContext> tls, LoadTls(options.tls));
  const tcp::endpoint endpoint =
      *tcp::resolver(loop.io())
           .resolve(options.address.host, absl::StrCat(options.address.port))
           .begin();
  return std::make_unique<Server>(loop, options, tcp::acceptor(loop.io(), endpoint), std::move(tls),
                                  std::move(route));
} catch (const boost::system::system_error& error) {
  return absl::FailedPreconditionError(
      absl::StrCat("cannot listen on ", options.address.ToString(), ": ", error.code().message()));
}

}  // namespace arbiter
