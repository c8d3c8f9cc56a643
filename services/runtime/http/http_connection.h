// One connection to an HttpServer: its requests in turn, until one becomes a stream.

#ifndef ARBITER_SERVICES_RUNTIME_HTTP_HTTP_CONNECTION_H_
#define ARBITER_SERVICES_RUNTIME_HTTP_HTTP_CONNECTION_H_

#include <functional>
#include <memory>

#include "boost/asio/ip/tcp.hpp"
#include "boost/asio/ssl/context.hpp"
#include "services/runtime/anonymous_pool.h"
#include "services/runtime/http/http_server.h"

namespace arbiter {

class HttpConnection {
 public:
  // The connection owns itself. `route` and `pool` must last until `on_closed` is called, by which
  // time the connection's handler is gone.
  static HttpConnection* Open(boost::asio::ip::tcp::socket socket,
                              std::shared_ptr<boost::asio::ssl::context> tls,
                              const HttpServer::Route& route, AnonymousPool& pool,
                              std::function<void(HttpConnection*)> on_closed);

  virtual ~HttpConnection() = default;
  // Closes the connection as soon as it has no exchange in progress.
  virtual void Retire() = 0;
  virtual void Cut() = 0;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_HTTP_HTTP_CONNECTION_H_
