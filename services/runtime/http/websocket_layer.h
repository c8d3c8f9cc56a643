// Beast makes a system call for each message that it writes. So a connection frames its own
// messages, and Beast writes only the handshake and control frames, through a layer that lets the
// connection put them between its own writes.

#ifndef ARBITER_SERVICES_RUNTIME_HTTP_WEBSOCKET_LAYER_H_
#define ARBITER_SERVICES_RUNTIME_HTTP_WEBSOCKET_LAYER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "absl/functional/any_invocable.h"
#include "boost/beast/core/buffers_to_string.hpp"
#include "services/runtime/posix/socket.h"

namespace arbiter {

// The head of a server's frame that holds a whole message. RFC 6455, section 5.2.
inline std::string FrameHead(size_t size, bool binary) {
  constexpr size_t kTwoByteSize = 126;
  constexpr size_t kEightByteSize = 127;
  int size_bytes = size <= UINT16_MAX ? 2 : 8;
  if (size < kTwoByteSize) size_bytes = 0;
  std::string head = {
      binary ? '\x82' : '\x81',
      static_cast<char>(size_bytes == 8 ? kEightByteSize : std::min(size, kTwoByteSize))};
  for (int byte = size_bytes - 1; byte >= 0; --byte) head += static_cast<char>(size >> (8 * byte));
  return head;
}

struct ControlWrite {
  std::string bytes;
  absl::AnyInvocable<void(boost::system::error_code, size_t) &&> done;
};

// NOLINTBEGIN(readability-identifier-naming): Asio and Beast choose these names.
class WebSocketLayer {
 public:
  using executor_type = Socket::executor_type;

  // Beast has one write at a time.
  WebSocketLayer(Socket& socket, std::function<void(ControlWrite)> write)
      : socket_(socket), write_(std::move(write)) {}

  executor_type get_executor() { return socket_.get_executor(); }
  Socket& next_layer() { return socket_; }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    socket_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write_({boost::beast::buffers_to_string(buffers), std::forward<Handler>(handler)});
  }

  template <typename Handler>
  friend void async_teardown(boost::beast::role_type role, WebSocketLayer& layer,
                             Handler&& handler) {
    async_teardown(role, layer.socket_, std::forward<Handler>(handler));
  }

 private:
  Socket& socket_;
  std::function<void(ControlWrite)> write_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_HTTP_WEBSOCKET_LAYER_H_
