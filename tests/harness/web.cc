#include "tests/harness/web.h"

#include <utility>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "boost/asio/ip/tcp.hpp"
#include "boost/beast/core.hpp"
#include "boost/beast/http.hpp"
#include "boost/beast/websocket.hpp"
#include "google/protobuf/json/json.h"
#include "services/runtime/posix/host_port.h"

namespace arbiter::test {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::asio::ip::tcp;

void Connect(tcp::socket& socket, const std::string& address) {
  const HostPort server = HostPort::Parse(address).value();
  socket.open(tcp::v4());
  // A caller that stops reading then holds little in the kernel.
  socket.set_option(tcp::socket::receive_buffer_size(64 * 1024));
  socket.connect({boost::asio::ip::make_address(server.host), server.port});
}

}  // namespace

Headers Bearer(const std::string& token) {
  return token.empty() ? Headers() : Headers{{"authorization", "Bearer " + token}};
}

WebResponse WebCall(const std::string& address, std::string_view method, std::string_view path,
                    const Headers& headers, std::string body) {
  boost::asio::io_context io;
  tcp::socket socket(io);
  Connect(socket, address);
  http::request<http::string_body> request(http::string_to_verb(method), path, 11, std::move(body));
  for (const auto& [name, value] : headers) request.set(name, value);
  request.prepare_payload();
  http::write(socket, request);

  boost::beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  while (!parser.is_done() &&
         !(parser.is_header_done() && parser.chunked() && parser.get().body().ends_with('\n')))
    http::read_some(socket, buffer, parser);
  WebResponse response{static_cast<int>(parser.get().result_int()), {}, parser.get().body()};
  for (const auto& field : parser.get())
    response.headers[absl::AsciiStrToLower(std::string(field.name_string()))] = field.value();
  return response;
}

struct WebSocket::Connection {
  // Each would otherwise take several descriptors.
  static boost::asio::io_context& SharedIo() {
    static boost::asio::io_context io;
    return io;
  }

  websocket::stream<tcp::socket, false> stream{SharedIo()};
};

WebSocket::WebSocket(const std::string& address, const Headers& headers, bool binary)
    : connection_(std::make_unique<Connection>()), binary_(binary) {
  Connect(connection_->stream.next_layer(), address);
  connection_->stream.set_option(
      websocket::stream_base::decorator([headers](websocket::request_type& request) {
        for (const auto& [name, value] : headers) request.set(name, value);
      }));
  connection_->stream.handshake(address, binary ? "/v1/Session?encoding=binary" : "/v1/Session");
  connection_->stream.binary(binary);
}

WebSocket::~WebSocket() = default;

void WebSocket::Send(std::string_view text) {
  boost::system::error_code ignored;
  connection_->stream.write(boost::asio::buffer(text), ignored);
}

std::optional<v1::SessionResponse> WebSocket::Next() {
  boost::beast::flat_buffer buffer;
  boost::system::error_code error;
  connection_->stream.read(buffer, error);
  if (error) return std::nullopt;
  v1::SessionResponse response;
  const std::string message = boost::beast::buffers_to_string(buffer.data());
  CHECK_EQ(connection_->stream.got_binary(), binary_);
  CHECK(binary_ ? response.ParseFromString(message)
                : google::protobuf::json::JsonStringToMessage(message, &response).ok());
  return response;
}

v1::SessionResponse WebSocket::Ask(std::string_view text, uint32_t id) {
  Send(text);
  std::optional<v1::SessionResponse> response = Next();
  while (response && response->id() != id && response->id() != 0) response = Next();
  return response.value_or(v1::SessionResponse());
}

int WebSocket::close_code() const { return connection_->stream.reason().code; }

}  // namespace arbiter::test
