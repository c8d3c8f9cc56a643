#include "services/runtime/http/http_connection.h"

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "boost/asio/post.hpp"
#include "boost/asio/steady_timer.hpp"
#include "boost/asio/write.hpp"
#include "boost/beast/core/flat_buffer.hpp"
#include "boost/beast/http/read.hpp"
#include "boost/beast/http/string_body.hpp"
#include "boost/beast/http/write.hpp"
#include "boost/beast/websocket/stream.hpp"
#include "services/runtime/http/outbox.h"
#include "services/runtime/http/websocket_layer.h"
#include "services/runtime/posix/socket.h"

namespace arbiter {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;
using std::chrono::seconds;

// The time to receive a request or deliver a response. It is longer than a proxy keeps connections.
constexpr seconds kExchangeTime(75);
// The time that a peer has to read the end of a stream.
constexpr seconds kClosingTime(10);
// A WebSocket is pinged after half of this in silence, and cut off after all of it.
constexpr seconds kIdleTime(60);
constexpr uint32_t kMaxHeadBytes = 32 * 1024;
constexpr size_t kReadBytes = size_t{16} * 1024;
// A buffer that has grown past this is freed after its message.
constexpr size_t kMaxKeptBytes = size_t{128} * 1024;

class Connection final : public HttpConnection,
                         public HttpExchange,
                         public std::enable_shared_from_this<Connection> {
 public:
  Connection(asio::ip::tcp::socket socket, std::shared_ptr<asio::ssl::context> tls,
             const HttpServer::Route& route, AnonymousPool& pool,
             std::function<void(HttpConnection*)> on_closed)
      : socket_(std::move(socket), std::move(tls)),
        deadline_(socket_.get_executor()),
        route_(route),
        pool_(pool),
        on_closed_(std::move(on_closed)) {}

  void Begin() {
    self_ = shared_from_this();
    error_code ignored;
    std::ignore = socket_.next_layer().set_option(asio::ip::tcp::no_delay(true), ignored);
    peer_ = socket_.next_layer().remote_endpoint(ignored).address().to_string();
    member_ = pool_.Join([this] { Cut(); });
    Account();
    if (socket_.tls() == nullptr) {
      ReadHead();
      return;
    }
    CutAfter(kClosingTime);
    socket_.tls()->async_handshake(asio::ssl::stream_base::server, Then(&Connection::ReadHead));
  }

  void Retire() override {
    keep_alive_ = false;
    if (state_ == State::kIdle) Cut();
  }

  void Cut() override {
    if (std::exchange(state_, State::kClosed) == State::kClosed) return;
    error_code ignored;
    std::ignore = socket_.next_layer().close(ignored);
    deadline_.cancel();
    pool_.Leave(member_);
    asio::post(socket_.get_executor(), [this, self = std::move(self_)] {
      AbortControl();
      handler_ = nullptr;
      on_closed_(this);
    });
  }

  void Respond(HttpResponse response) override {
    if (state_ != State::kAnswering) return;
    keep_alive_ = keep_alive_ && parser_->is_done();
    http::response<http::string_body> message = HeadOf(response);
    message.body() = std::move(response.body);
    message.prepare_payload();
    if (parser_->get().method() == http::verb::head) message.body().clear();
    state_ = State::kEnding;
    CutAfter(kExchangeTime);
    Write({(std::ostringstream() << message).str()});
  }

  void Stream(HttpResponse head) override {
    if (state_ != State::kAnswering) return;
    keep_alive_ = false;
    http::response<http::string_body> message = HeadOf(head);
    message.chunked(true);
    state_ = State::kStreaming;
    deadline_.cancel();
    Write({(std::ostringstream() << message.base()).str()});
    Discard();
  }

  void Upgrade(bool binary) override {
    binary_ = binary;
    state_ = State::kStreaming;
    deadline_.cancel();
    websocket_.emplace(socket_, std::bind_front(&Connection::WriteControl, this));
    websocket_->set_option(websocket::stream_base::timeout{kClosingTime, kIdleTime, true});
    websocket_->read_message_max(0);
    websocket_->async_accept(parser_->get(), Then(&Connection::OnUpgraded));
  }

  void Send(std::string_view message) override {
    if (state_ != State::kStreaming) return;
    if (websocket_) {
      Write({FrameHead(message.size(), binary_), message});
    } else {
      Write({absl::StrCat(absl::Hex(message.size())), "\r\n", message, "\r\n"});
    }
  }

  void Pause() override { paused_ = true; }
  void Resume() override {
    if (std::exchange(paused_, false) && websocket_) ReadFrame();
  }

  size_t backlog() const override { return outbox_.bytes(); }
  void DropBacklog() override { outbox_.DropLater(); }

  void Close(int code) override {
    if (state_ != State::kStreaming) return;
    state_ = State::kEnding;
    close_code_ = code;
    CutAfter(kClosingTime);
    if (!websocket_) Write({"0\r\n\r\n"});
    Flush();
  }

 private:
  enum class State : uint8_t { kIdle, kAnswering, kStreaming, kEnding, kClosed };

  // A completion handler that goes on with `next`, or cuts the connection after an error.
  struct Continuation {
    std::shared_ptr<Connection> self;
    void (Connection::*next)();

    void operator()(error_code error, size_t = 0) const {
      if (error) self->Cut();
      if (self->state_ != State::kClosed) ((*self).*next)();
      self->Account();
    }
  };
  Continuation Then(void (Connection::*next)()) { return {shared_from_this(), next}; }

  // Charges the pool for this connection's memory, until it has shown a token. A request head is
  // read in one go, so it counts as its maximum size.
  void Account() {
    if (member_ == 0 || state_ == State::kClosed) return;
    if (handler_ != nullptr && handler_->authenticated()) {
      pool_.Leave(std::exchange(member_, 0));
      return;
    }
    const auto held = static_cast<int64_t>(kMaxHeadBytes + buffer_.capacity() + outbox_.bytes());
    pool_.Charge(member_, held - std::exchange(charged_, held));
  }

  void CutAfter(seconds time) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this()](error_code error) {
      if (!error) self->Cut();
    });
  }

  void ReadHead() {
    state_ = State::kIdle;
    CutAfter(kExchangeTime);
    parser_.emplace();
    parser_->header_limit(kMaxHeadBytes);
    parser_->body_limit(std::numeric_limits<uint64_t>::max());
    http::async_read_header(
        socket_, buffer_, *parser_, [self = shared_from_this()](error_code error, size_t) {
          const bool is_malformed =
              error.category() == make_error_code(http::error::bad_method).category() &&
              self->parser_->got_some();
          if (!is_malformed || self->state_ == State::kClosed) {
            self->Then (&Connection::OnHead)(error);
            return;
          }
          self->state_ = State::kAnswering;
          self->Respond({.status = error == http::error::header_limit ? 431 : 400,
                         .body = error.message() + "\n"});
        });
  }

  void OnHead() {
    const auto& head = parser_->get();
    const std::string_view target = head.target();
    const size_t path_size = std::min(target.find('?'), target.size());
    state_ = State::kAnswering;
    keep_alive_ = keep_alive_ && head.keep_alive();
    handler_ = route_(
        {std::string(head.method_string()), std::string(target.substr(0, path_size)),
         std::string(head[http::field::origin]), std::string(head[http::field::authorization]),
         peer_, websocket::is_upgrade(head), std::string(head[http::field::host]),
         std::string(target.substr(std::min(path_size + 1, target.size())))},
        *this);
    if (state_ != State::kAnswering) return;
    if (parser_->content_length().value_or(0) > handler_->max_bytes()) {
      handler_->OnTooLarge();
      return;
    }
    if (head.contains(http::field::expect)) Write({"HTTP/1.1 100 Continue\r\n\r\n"});
    ReadBody();
  }

  void ReadBody() {
    if (state_ != State::kAnswering) return;
    if (parser_->get().body().size() > handler_->max_bytes()) {
      handler_->OnTooLarge();
    } else if (parser_->is_done()) {
      handler_->OnMessage(parser_->get().body());
    } else {
      buffer_.reserve(kReadBytes);
      http::async_read_some(socket_, buffer_, *parser_, Then(&Connection::ReadBody));
    }
  }

  void OnUpgraded() {
    buffer_.clear();
    upgraded_ = true;
    Flush();
    ReadFrame();
  }

  void ReadFrame() {
    if (state_ == State::kStreaming && !paused_)
      websocket_->async_read_some(buffer_, kReadBytes, Then(&Connection::OnFrame));
  }

  void OnFrame() {
    if (state_ != State::kStreaming) return;
    if (buffer_.size() > handler_->max_bytes()) {
      handler_->OnTooLarge();
      return;
    }
    if (websocket_->is_message_done()) {
      handler_->OnMessage({static_cast<const char*>(buffer_.data().data()), buffer_.size()});
      buffer_.clear();
      if (buffer_.capacity() > kMaxKeptBytes) buffer_.shrink_to_fit();
      if (std::exchange(in_message_, false) && state_ == State::kStreaming) deadline_.cancel();
    } else if (!std::exchange(in_message_, true)) {
      CutAfter(kExchangeTime);
    }
    ReadFrame();
  }

  http::response<http::string_body> HeadOf(const HttpResponse& response) const {
    http::response<http::string_body> message;
    message.result(static_cast<unsigned>(response.status));
    message.keep_alive(keep_alive_);
    for (const auto& [name, value] : response.headers) message.set(name, value);
    return message;
  }

  void Write(std::initializer_list<std::string_view> parts) {
    outbox_.Add(parts);
    if (writing_ || std::exchange(flush_posted_, true)) return;
    asio::post(socket_.get_executor(), [self = shared_from_this()] {
      self->flush_posted_ = false;
      if (self->state_ != State::kClosed) self->Flush();
    });
  }

  void WriteControl(ControlWrite write) {
    control_ = std::move(write);
    if (state_ == State::kClosed) {
      asio::post(socket_.get_executor(), [self = shared_from_this()] { self->AbortControl(); });
    } else {
      Flush();
    }
  }

  void AbortControl() {
    if (control_.done != nullptr)
      std::exchange(control_.done, nullptr)(asio::error::operation_aborted, 0);
  }

  void Flush() {
    if (writing_) return;
    if (control_.done != nullptr) {
      writing_ = true;
      asio::async_write(socket_, asio::buffer(control_.bytes),
                        [self = shared_from_this(), done = std::exchange(control_.done, nullptr)](
                            error_code error, size_t size) mutable {
                          self->writing_ = false;
                          std::move(done)(error, size);
                          self->Then (&Connection::Flush)(error);
                        });
    } else if (ended_ || (websocket_ && !(upgraded_ && websocket_->is_open()))) {
      return;
    } else if (!outbox_.empty()) {
      writing_ = true;
      asio::async_write(socket_, asio::buffer(outbox_.BeginWrite()), Then(&Connection::OnWritten));
    } else if (state_ == State::kEnding) {
      End();
    }
  }

  void OnWritten() {
    outbox_.EndWrite();
    writing_ = false;
    Flush();
  }

  void End() {
    ended_ = true;
    if (websocket_) {
      websocket_->async_close(static_cast<websocket::close_code>(close_code_),
                              Then(&Connection::Cut));
    } else if (keep_alive_) {
      ended_ = paused_ = false;
      handler_ = nullptr;
      ReadHead();
    } else {
      // Closing with a body unread would reset the connection, and the peer could miss the
      // response.
      error_code ignored;
      std::ignore = socket_.next_layer().shutdown(asio::socket_base::shutdown_send, ignored);
      CutAfter(kClosingTime);
      if (discarded_.empty()) Discard();
    }
  }

  // Reads until the peer goes.
  void Discard() {
    discarded_.resize(kReadBytes);
    socket_.next_layer().async_read_some(asio::buffer(discarded_), Then(&Connection::Discard));
  }

  Socket socket_;
  std::optional<websocket::stream<WebSocketLayer, false>> websocket_;
  asio::steady_timer deadline_;
  const HttpServer::Route& route_;
  AnonymousPool& pool_;
  AnonymousPool::Id member_ = 0;  // 0 once the connection has shown a token.
  int64_t charged_ = 0;
  std::function<void(HttpConnection*)> on_closed_;
  std::shared_ptr<Connection> self_;
  std::string peer_;
  State state_ = State::kIdle;
  bool keep_alive_ = true;

  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  std::unique_ptr<HttpHandler> handler_;
  std::string discarded_;
  bool in_message_ = false;  // Part of a WebSocket message has come.
  bool paused_ = false;

  Outbox outbox_;
  ControlWrite control_;  // It goes before the outbox.
  bool binary_ = false;
  bool upgraded_ = false;
  bool flush_posted_ = false;
  bool writing_ = false;
  bool ended_ = false;  // All of the response or the stream has been written.
  int close_code_ = 0;
};

}  // namespace

HttpConnection* HttpConnection::Open(asio::ip::tcp::socket socket,
                                     std::shared_ptr<asio::ssl::context> tls,
                                     const HttpServer::Route& route, AnonymousPool& pool,
                                     std::function<void(HttpConnection*)> on_closed) {
  const auto connection = std::make_shared<Connection>(std::move(socket), std::move(tls), route,
                                                       pool, std::move(on_closed));
  connection->Begin();
  return connection.get();
}

}  // namespace arbiter
