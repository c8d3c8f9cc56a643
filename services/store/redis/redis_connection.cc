#include "services/store/redis/redis_connection.h"

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "boost/asio/connect.hpp"
#include "boost/asio/write.hpp"
#include "services/runtime/posix/socket.h"

namespace arbiter::store {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr auto kReconnectDelay = std::chrono::milliseconds(100);
constexpr size_t kMaxWaiting = 500'000;

// One connection attempt and its socket. Handlers hold it, and do nothing once it is replaced.
struct Link {
  Link(asio::io_context& io, std::shared_ptr<asio::ssl::context> tls)
      : resolver(io), socket(tcp::socket(io), std::move(tls)) {}

  tcp::resolver resolver;
  Socket socket;
  ReplyReader reader;
  std::array<char, 65536> incoming{};
  std::string queued;
  std::string in_flight;
  bool writing = false;
};

class AsioConnection final : public RedisConnection,
                             public std::enable_shared_from_this<AsioConnection> {
 public:
  AsioConnection(EventLoop& loop, Target target, Listener listener)
      : loop_(loop),
        target_(std::move(target)),
        listener_(std::move(listener)),
        status_(Unreachable("connecting")) {}

  void Start() {
    Later(Micros(0), &AsioConnection::Connect);
    Later(target_.timeout / 8, &AsioConnection::CheckSilence);
  }

  const absl::Status& status() const override { return status_; }

  void Send(std::string_view command, Done done) override {
    if (pending_.size() + held_.size() >= kMaxWaiting) {
      Fail(std::move(done), Unreachable("too many calls are waiting for it"));
    } else if (status_.ok()) {
      Enqueue(command, std::move(done));
    } else if (is_new_) {
      held_.emplace_back(command, std::move(done));
    } else {
      Fail(std::move(done), status_);
    }
  }

  void Drop(const absl::Status& why) override {
    if (link_ == nullptr) return;
    Later(kReconnectDelay, &AsioConnection::Connect);
    Break(absl::UnavailableError(why.message()));
    if (listener_.on_down) listener_.on_down(why);
  }

  void Close() override {
    closed_ = true;
    Break(Unreachable("another server has taken its place"));
  }

 private:
  absl::Status Unreachable(std::string_view why) const {
    return absl::UnavailableError(
        absl::StrCat("cannot reach Redis at ", target_.server.ToString(), ": ", why));
  }

  void Later(Micros delay, void (AsioConnection::*step)()) {
    loop_.After(delay, [weak = weak_from_this(), step] {
      if (const auto self = weak.lock(); self != nullptr && !self->closed_) (*self.*step)();
    });
  }

  void Fail(Done done, const absl::Status& why) {
    if (done == nullptr) return;
    loop_.Post([done = std::move(done), why]() mutable { std::move(done)(why); });
  }

  void Break(absl::Status why) {
    if (const std::shared_ptr<Link> link = std::exchange(link_, nullptr)) {
      error_code ignored;
      link->resolver.cancel();
      std::ignore = link->socket.next_layer().close(ignored);
    }
    status_ = std::move(why);
    is_new_ = false;
    for (Done& done : std::exchange(pending_, {})) Fail(std::move(done), status_);
    for (auto& [command, done] : std::exchange(held_, {})) Fail(std::move(done), status_);
  }

  // Wraps the handler of an operation on the present link, so that it only sees success.
  template <typename... Results, typename Handler>
  auto OnLink(Handler handler) {
    return [self = shared_from_this(), link = link_, handler](error_code error,
                                                              const Results&... results) {
      if (link != self->link_) return;
      if (error) {
        self->Drop(self->Unreachable(self->Explained(error)));
      } else {
        handler(results...);
      }
    };
  }

  void Connect() {
    link_ = std::make_shared<Link>(loop_.io(), target_.tls);
    heard_at_ = loop_.Now();
    link_->resolver.async_resolve(
        target_.server.host, absl::StrCat(target_.server.port),
        OnLink<tcp::resolver::results_type>([this](const tcp::resolver::results_type& endpoints) {
          asio::async_connect(link_->socket.next_layer(), endpoints,
                              OnLink<tcp::endpoint>([this](const tcp::endpoint&) { Secure(); }));
        }));
  }

  void Secure() {
    error_code ignored;
    std::ignore = link_->socket.next_layer().set_option(tcp::no_delay(true), ignored);
    Socket::Tls* tls = link_->socket.tls();
    if (tls == nullptr) {
      Greet();
      return;
    }
    // OpenSSL checks the host name along with the chain, so one verify result covers both.
    SSL_set1_host(tls->native_handle(), target_.tls_name.c_str());
    if (!target_.server.IsNumeric())
      SSL_set_tlsext_host_name(tls->native_handle(), target_.server.host.c_str());
    tls->async_handshake(Socket::Tls::client, OnLink<>([this] { Greet(); }));
  }

  void Greet() {
    Read();
    const RedisLogin& login = target_.login;
    std::vector<std::string_view> hello = {"HELLO", "3"};
    if (!login.user.empty() || !login.password.empty()) {
      hello.insert(
          hello.end(),
          {"AUTH", login.user.empty() ? "default" : std::string_view(login.user), login.password});
    }
    const auto pass = [](const Reply&) {};
    Require(hello, pass);
    if (target_.database != 0) Require({"SELECT", absl::StrCat(target_.database)}, pass);
    if (listener_.approve) {
      Require({"INFO"}, [this](const Reply& info) {
        if (const absl::Status fit = listener_.approve(info.text); !fit.ok()) Drop(fit);
      });
    }
    // Unlike the commands above, PING fails while Redis is loading.
    Require({"PING"}, [this](const Reply&) {
      status_ = absl::OkStatus();
      is_new_ = false;
      for (auto& [command, done] : std::exchange(held_, {})) Enqueue(command, std::move(done));
      if (listener_.on_up) listener_.on_up();
    });
  }

  void Require(absl::Span<const std::string_view> command, Callback<const Reply&> then) {
    Enqueue(Encode(command), [weak = weak_from_this(), link = link_,
                              then = std::move(then)](const absl::StatusOr<Reply>& reply) mutable {
      const auto self = weak.lock();
      if (self == nullptr || link != self->link_) return;
      if (reply.ok()) {
        std::move(then)(*reply);
      } else {
        self->Drop(self->Explained(reply.status()));
      }
    });
  }

  std::string Explained(const error_code& error) const {
    Socket::Tls* tls = link_->socket.tls();
    const int64_t verdict =
        tls == nullptr ? X509_V_OK : SSL_get_verify_result(tls->native_handle());
    if (verdict == X509_V_OK) return error.message();
    return absl::StrCat("its certificate is not good for ", target_.tls_name, ": ",
                        X509_verify_cert_error_string(verdict));
  }

  absl::Status Explained(const absl::Status& refusal) const {
    // That error repeats the command's arguments, and so the password.
    if (IsRedisError(refusal, "ERR unknown command")) {
      return absl::UnavailableError(
          "Redis does not take HELLO, SELECT, INFO or PING. It must be 7.2 or later, with no proxy "
          "that hides them");
    }
    // A Secret made from a file has that file's last newline, which Redis may or may not expect.
    const bool suspect =
        IsRedisError(refusal, "WRONGPASS") && target_.login.password.ends_with('\n');
    return Unreachable(absl::StrCat(refusal.message(),
                                    suspect ? " The password given ends with a line break." : ""));
  }

  void Enqueue(std::string_view command, Done done) {
    if (pending_.empty()) heard_at_ = loop_.Now();
    if (done != nullptr) pending_.push_back(std::move(done));
    link_->queued.append(command);
    if (std::exchange(link_->writing, true)) return;
    loop_.Post([self = shared_from_this(), link = link_] {
      if (link == self->link_) self->Write();
    });
  }

  void Write() {
    link_->in_flight = std::exchange(link_->queued, {});
    link_->writing = !link_->in_flight.empty();
    if (link_->writing)
      asio::async_write(link_->socket, asio::buffer(link_->in_flight),
                        OnLink<size_t>([this](size_t) { Write(); }));
  }

  void Read() {
    link_->socket.async_read_some(asio::buffer(link_->incoming),
                                  OnLink<size_t>([this](size_t size) {
                                    const std::shared_ptr<Link> link = link_;
                                    link->reader.Feed({link->incoming.data(), size});
                                    while (link == link_ && TakeReply()) {
                                    }
                                    heard_at_ = loop_.Now();
                                    if (link == link_) Read();
                                  }));
  }

  bool TakeReply() {
    absl::StatusOr<std::optional<Reply>> next = link_->reader.Next();
    if (!next.ok()) Drop(Unreachable(next.status().message()));
    std::optional<Reply> reply = std::move(next).value_or(std::nullopt);
    if (!reply) return false;
    if (listener_.on_push && status_.ok() &&
        (reply->kind == Reply::Kind::kPush || reply->kind == Reply::Kind::kError)) {
      listener_.on_push(*reply);
    } else if (pending_.empty()) {
      Drop(Unreachable(absl::StrCat("it sent a reply unasked ", reply->text)));
    } else {
      Done done = std::move(pending_.front());
      pending_.pop_front();
      absl::StatusOr<Reply> result = ToResult(*std::move(reply));
      // The server has become a replica. Its host name may lead to the new primary.
      if (IsRedisError(result.status(), "READONLY")) Drop(result.status());
      std::move(done)(std::move(result));
    }
    return true;
  }

  void CheckSilence() {
    Later(target_.timeout / 8, &AsioConnection::CheckSilence);
    if (link_ == nullptr || (status_.ok() && pending_.empty()) ||
        loop_.Now() - heard_at_ < target_.timeout)
      return;
    // If there is data to read, this process stalled and Redis did not.
    error_code ignored;
    if (link_->socket.next_layer().available(ignored) == 0) Drop(Unreachable("it does not answer"));
  }

  EventLoop& loop_;
  const Target target_;
  const Listener listener_;
  absl::Status status_;
  bool is_new_ = true;
  bool closed_ = false;
  std::shared_ptr<Link> link_;
  std::vector<std::pair<std::string, Done>> held_;
  std::deque<Done> pending_;
  Micros heard_at_{};
};

}  // namespace

std::shared_ptr<RedisConnection> RedisConnection::Open(EventLoop& loop, Target target,
                                                       Listener listener) {
  auto connection = std::make_shared<AsioConnection>(loop, std::move(target), std::move(listener));
  connection->Start();
  return connection;
}

}  // namespace arbiter::store
