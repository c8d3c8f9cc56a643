// HTTP/1.1 and WebSocket, with or without TLS. It is the one place that includes Boost.Beast.
//
// Threading: everything but Start and Stop happens on the event loop.

#ifndef ARBITER_SERVICES_RUNTIME_HTTP_HTTP_SERVER_H_
#define ARBITER_SERVICES_RUNTIME_HTTP_HTTP_SERVER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "services/runtime/posix/event_loop.h"
#include "services/runtime/posix/host_port.h"
#include "services/runtime/posix/tls.h"

namespace arbiter {

struct HttpRequest {
  std::string method;
  std::string path;  // Without its query.
  std::string origin;
  std::string authorization;
  std::string peer;
  bool asks_for_websocket = false;
  std::string host;
  std::string query;
};

struct HttpResponse {
  int status = 200;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;
};

// The ways to answer one request. An exchange outlives the request's handler.
class HttpExchange {
 public:
  virtual ~HttpExchange() = default;

  // This ends the exchange.
  virtual void Respond(HttpResponse response) = 0;
  // These begin a stream: a response whose body comes from later calls to Send, or a WebSocket.
  virtual void Stream(HttpResponse head) = 0;
  virtual void Upgrade(bool binary) = 0;

  // Messages that are sent in one pass of the loop go out in one system call.
  virtual void Send(std::string_view message) = 0;
  // A WebSocket reads no more messages while it is paused.
  virtual void Pause() = 0;
  virtual void Resume() = 0;
  // The backlog is the bytes that have not been sent yet.
  virtual size_t backlog() const = 0;
  virtual void DropBacklog() = 0;
  // Ends the stream once its backlog has gone out, or soon if the peer does not read. `code` is for
  // a WebSocket.
  virtual void Close(int code) = 0;
};

// A handler is destroyed after its exchange has ended, and never during a call to the exchange.
class HttpHandler {
 public:
  virtual ~HttpHandler() = default;

  // Until this returns true, the connection can be cut off to make room for newer ones.
  virtual bool authenticated() const = 0;
  virtual size_t max_bytes() const = 0;
  // The body, or each message of a WebSocket.
  virtual void OnMessage(std::string_view message) = 0;
  // Called instead of OnMessage. Nothing more is read, so the handler must end the exchange.
  virtual void OnTooLarge() = 0;
};

class HttpServer {
 public:
  struct Options {
    HostPort address;
    TlsOptions tls;
    size_t max_connections = 1000;
  };

  // A route is called with each request's head. It either responds at once, or returns a handler.
  using Route = std::function<std::unique_ptr<HttpHandler>(const HttpRequest&, HttpExchange&)>;

  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(EventLoop& loop, const Options& options,
                                                           Route route);

  // The loop must stop before the server is destroyed.
  virtual ~HttpServer() = default;
  virtual uint16_t port() const = 0;

  // Takes no new connections or requests.
  virtual void StopListening() = 0;
  // Gives the remaining exchanges `patience` to end, and then cuts them off.
  virtual void Stop(Micros patience) = 0;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_HTTP_HTTP_SERVER_H_
