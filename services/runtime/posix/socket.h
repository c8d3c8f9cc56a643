// A TCP socket with or without TLS, as one type, so that templates using it are instantiated once.

#ifndef ARBITER_SERVICES_RUNTIME_POSIX_SOCKET_H_
#define ARBITER_SERVICES_RUNTIME_POSIX_SOCKET_H_

#include <memory>
#include <optional>
#include <utility>

#include "boost/asio/ip/tcp.hpp"
#include "boost/asio/ssl/stream.hpp"
#include "boost/beast/websocket/teardown.hpp"

namespace arbiter {

// NOLINTBEGIN(readability-identifier-naming): Asio and Beast choose these names.
class Socket {
 public:
  using Tcp = boost::asio::ip::tcp::socket;
  using Tls = boost::asio::ssl::stream<Tcp&>;
  using executor_type = Tcp::executor_type;

  // `context` may be null.
  Socket(Tcp tcp, std::shared_ptr<boost::asio::ssl::context> context)
      : tcp_(std::move(tcp)), context_(std::move(context)) {
    if (context_ != nullptr) tls_.emplace(tcp_, *context_);
  }

  executor_type get_executor() { return tcp_.get_executor(); }
  Tcp& next_layer() { return tcp_; }
  Tls* tls() { return tls_ ? &*tls_ : nullptr; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    if (tls_) {
      tls_->async_read_some(buffers, std::forward<Handler>(handler));
    } else {
      tcp_.async_read_some(buffers, std::forward<Handler>(handler));
    }
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (tls_) {
      tls_->async_write_some(buffers, std::forward<Handler>(handler));
    } else {
      tcp_.async_write_some(buffers, std::forward<Handler>(handler));
    }
  }

  // A WebSocket has its own closing handshake, so a TLS shutdown adds nothing.
  template <typename Handler>
  friend void async_teardown(boost::beast::role_type role, Socket& socket, Handler&& handler) {
    boost::beast::websocket::async_teardown(role, socket.tcp_, std::forward<Handler>(handler));
  }

 private:
  Tcp tcp_;
  std::shared_ptr<boost::asio::ssl::context> context_;
  std::optional<Tls> tls_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_POSIX_SOCKET_H_
