// Plain HTTP and WebSocket callers, with nothing between a test and the bytes.

#ifndef ARBITER_TESTS_HARNESS_WEB_H_
#define ARBITER_TESTS_HARNESS_WEB_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "arbiter/v1/service.pb.h"

namespace arbiter::test {

using Headers = std::map<std::string, std::string>;

// No header for an empty token.
Headers Bearer(const std::string& token);

struct WebResponse {
  int status = 0;
  Headers headers;   // With names in lower case.
  std::string body;  // Of a stream, up to the end of its first line.
};

WebResponse WebCall(const std::string& address, std::string_view method, std::string_view path,
                    const Headers& headers, std::string body = "");

class WebSocket {
 public:
  // It throws if the upgrade is refused.
  explicit WebSocket(const std::string& address, const Headers& headers = {}, bool binary = false);
  ~WebSocket();

  // An error is ignored, since the gateway may have had its say and gone.
  void Send(std::string_view text);
  // Nothing once it has closed.
  std::optional<v1::SessionResponse> Next();
  // Passes over the replies to other calls. Without a reply, it gives the error that ended the
  // session.
  v1::SessionResponse Ask(std::string_view text, uint32_t id = 1);
  int close_code() const;

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
  bool binary_;
};

}  // namespace arbiter::test

#endif  // ARBITER_TESTS_HARNESS_WEB_H_
