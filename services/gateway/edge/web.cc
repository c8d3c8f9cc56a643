#include "services/gateway/edge/web.h"

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "protocol/errors.h"
#include "services/gateway/edge/origins.h"
#include "services/gateway/session/messages.h"
#include "services/gateway/session/session.h"
#include "services/runtime/json.h"

namespace arbiter::gateway {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using Headers = decltype(HttpResponse::headers);

// A WebSocket that ends with an error has the close code 4000 plus the error's status code.
constexpr int kFirstErrorCloseCode = 4000;
constexpr int kNormalClosure = 1000;

constexpr size_t kLongestOrigin = 200;
// A larger message is parsed on the worker.
constexpr size_t kLargeMessageBytes = kMaxPlayerMessageBytes;

// Only an `Any` can fail to print, and the API has none.
std::string JsonOf(Message&& message) { return ToJson(std::move(message)).value_or(""); }

int HttpStatusOf(absl::StatusCode code) {
  // HTTP statuses, indexed by gRPC status code.
  constexpr auto kStatuses = std::to_array(
      {200, 499, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401});
  return kStatuses.at(static_cast<size_t>(code));
}

HttpResponse ErrorResponse(Headers headers, const absl::Status& status, int http_status = 0) {
  if (const auto hint = RetryHint(status))
    headers.emplace_back("retry-after",
                         absl::StrCat(std::chrono::ceil<std::chrono::seconds>(*hint).count()));
  return {http_status != 0 ? http_status : HttpStatusOf(status.code()), std::move(headers),
          JsonOf(ToError(status)) + "\n"};
}

// What an HTTP request and a WebSocket have in common: each is a session.
class WebLink : public HttpHandler, public Session::Link, public OpenStreams::Stream {
 public:
  WebLink(Gateway& gateway, OpenStreams& streams, const auth::Authenticator& authenticator,
          const HttpRequest& request, HttpExchange& http)
      : exchange(http),
        session(std::make_shared<Session>(gateway, authenticator, *this, request.peer)),
        env_(gateway.environment()),
        streams_(streams) {}
  ~WebLink() override { streams_.Remove(*this); }
  WebLink(const WebLink&) = delete;
  WebLink& operator=(const WebLink&) = delete;

  bool authenticated() const override { return session->authenticated(); }
  size_t max_bytes() const override { return session->max_message_bytes(); }
  size_t unsent() const override { return exchange.backlog(); }
  void SendExecuted(uint32_t id, std::string_view execute) override {
    Send(ExecutedResponse(id, execute));
  }
  void Drain() override {
    session->Finish(absl::UnavailableError("this gateway is stopping; connect again"));
  }

  // `parse` turns the bytes into a ParsedRequest. Later messages wait for a large one.
  template <typename Parse>
  void Take(std::string_view bytes, Parse parse) {
    if (bytes.size() <= kLargeMessageBytes) {
      Serve(parse(bytes));
      return;
    }
    exchange.Pause();
    Offload(
        env_.worker, env_.executor, [bytes = std::string(bytes), parse] { return parse(bytes); },
        [this, alive = std::weak_ptr(session), &worker = env_.worker](ParsedRequest parsed) {
          if (!alive.expired()) {
            Serve(parsed);
            exchange.Resume();
          }
          DestroyOn(worker, std::move(parsed));
        });
  }

  HttpExchange& exchange;
  const std::shared_ptr<Session> session;

 private:
  void Serve(const ParsedRequest& parsed) const {
    parsed.status.ok() ? session->OnRequest(parsed.request)
                       : session->OnUnreadable(parsed.request.id(), parsed.status);
  }

  const Environment& env_;
  OpenStreams& streams_;
};

class WebSocket final : public WebLink {
 public:
  WebSocket(Gateway& gateway, OpenStreams& streams, const auth::Authenticator& authenticator,
            const HttpRequest& request, HttpExchange& http, bool binary)
      : WebLink(gateway, streams, authenticator, request, http),
        format_(binary ? WireFormat::kBinary : WireFormat::kJson) {}

  void OnMessage(std::string_view bytes) override {
    Take(bytes, [format = format_](std::string_view all) { return ParseMessage(format, all); });
  }
  void OnTooLarge() override { session->End(session->TooLarge()); }

  void Send(v1::SessionResponse response) override {
    exchange.Send(EncodeMessage(format_, std::move(response)));
  }

  void Send(uint32_t id, const Update& update) override {
    exchange.Send(EncodeMessage(format_, id, update));
  }

  void End(const absl::Status& status, bool abruptly) override {
    if (abruptly) exchange.DropBacklog();
    v1::SessionResponse last;
    *last.mutable_error() = ToError(status);
    if (!status.ok()) Send(last);
    exchange.Close(status.ok() ? kNormalClosure : kFirstErrorCloseCode + status.raw_code());
  }

 private:
  const WireFormat format_;
};

// A watch is a line of JSON for each message, and then one for the error that ends it, if any.
class Post final : public WebLink {
 public:
  Post(Gateway& gateway, OpenStreams& streams, const auth::Authenticator& authenticator,
       const HttpRequest& request, HttpExchange& http, const FieldDescriptor& call, Headers headers)
      : WebLink(gateway, streams, authenticator, request, http),
        call_(call),
        headers_(std::move(headers)) {}

  void OnMessage(std::string_view json) override {
    Take(json, [&call = call_](std::string_view body) { return ParseBody(body, call); });
  }

  void OnTooLarge() override {
    exchange.Respond(ErrorResponse(headers_, session->TooLarge(), 413));
  }

  void Send(v1::SessionResponse response) override {
    if (response.has_error() || response.has_ended()) {
      session->End(FromError(response.error()));
    } else {
      const FieldDescriptor* field =
          v1::SessionResponse::descriptor()->FindFieldByNumber(response.kind_case());
      exchange.Respond({200, headers_,
                        JsonOf(std::move(*v1::SessionResponse::GetReflection()->MutableMessage(
                            &response, field))) +
                            "\n"});
    }
  }

  void Send(uint32_t, const Update& update) override {
    if (!std::exchange(streaming_, true)) {
      Headers headers = headers_;
      headers.emplace_back("content-type", "application/x-ndjson");
      exchange.Stream({.headers = std::move(headers)});
    }
    std::string json;
    update.AppendJson(json);
    exchange.Send(json += '\n');
  }

  void End(const absl::Status& status, bool abruptly) override {
    if (!streaming_) {
      exchange.Respond(status.ok() ? HttpResponse{200, headers_} : ErrorResponse(headers_, status));
      return;
    }
    if (abruptly) exchange.DropBacklog();
    v1::SessionResponse last;
    *last.mutable_error() = ToError(status);
    if (!status.ok()) exchange.Send(JsonOf(std::move(last)) + "\n");
    exchange.Close(kNormalClosure);
  }

 private:
  const FieldDescriptor& call_;
  const Headers headers_;
  bool streaming_ = false;
};

std::string_view EncodingIn(std::string_view query) {
  for (std::string_view parameter : absl::StrSplit(query, '&')) {
    if (absl::ConsumePrefix(&parameter, "encoding=")) return parameter;
  }
  return "json";
}

// The field of a SessionRequest that carries the method at this path. Null if there is none.
const FieldDescriptor* CallAt(std::string_view path) {
  const google::protobuf::Descriptor& calls = *v1::SessionRequest::descriptor();
  if (!absl::ConsumePrefix(&path, "/v1/")) return nullptr;
  const auto* method = calls.file()->FindServiceByName("ArbiterService")->FindMethodByName(path);
  for (int i = 0; method != nullptr && i < calls.field_count(); ++i) {
    if (calls.field(i)->message_type() == method->input_type()) return calls.field(i);
  }
  return nullptr;
}

}  // namespace

HttpServer::Route WebApi(Gateway& gateway, OpenStreams& streams,
                         const auth::Authenticator& authenticator) {
  return [&](const HttpRequest& request, HttpExchange& exchange) -> std::unique_ptr<HttpHandler> {
    const Environment& env = gateway.environment();
    Headers headers = {{"content-type", "application/json"},
                       {"x-content-type-options", "nosniff"},
                       {"cache-control", "no-store"},
                       {"vary", "origin"}};
    const auto refuse = [&](const absl::Status& status, int http_status = 0) {
      exchange.Respond(ErrorResponse(headers, status, http_status));
      return nullptr;
    };
    if (!request.origin.empty()) {
      if (!IsAllowed(env.options.allowed_origins, request.origin)) {
        env.metrics.refused_origins.Increment();
        kLog.WriteRateLimited(
            Level::kWarning, "origin refused",
            {{"origin", std::string_view(request.origin).substr(0, kLongestOrigin)}});
        return refuse(absl::PermissionDeniedError(
            "this page's origin is not among the gateway's --allowed-origins"));
      }
      headers.emplace_back("access-control-allow-origin", request.origin);
    }
    if (request.method == "OPTIONS") {
      headers.insert(headers.end(),
                     {{"access-control-allow-methods", "POST"},
                      {"access-control-allow-headers", "authorization, content-type"},
                      {"access-control-max-age", "600"}});
      exchange.Respond({.headers = std::move(headers)});
      return nullptr;
    }

    std::unique_ptr<WebLink> link;
    const bool is_websocket = request.path == "/v1/Session" && request.asks_for_websocket;
    if (is_websocket) {
      const std::string_view encoding = EncodingIn(request.query);
      if (encoding != "json" && encoding != "binary")
        return refuse(absl::InvalidArgumentError("encoding: must be json or binary"));
      exchange.Upgrade(encoding == "binary");
      link = std::make_unique<WebSocket>(gateway, streams, authenticator, request, exchange,
                                         encoding == "binary");
    } else if (const FieldDescriptor* call = CallAt(request.path); call == nullptr) {
      return refuse(absl::NotFoundError(
          "POST to /v1/METHOD, as in /v1/Execute, or open a WebSocket at /v1/Session"));
    } else if (request.method != "POST") {
      headers.emplace_back("allow", "POST");
      return refuse(absl::InvalidArgumentError("every call is a POST"), 405);
    } else {
      link = std::make_unique<Post>(gateway, streams, authenticator, request, exchange, *call,
                                    std::move(headers));
    }
    link->session->Begin(request.authorization, /*header_required=*/!is_websocket);
    streams.Add(*link);
    return link;
  };
}

}  // namespace arbiter::gateway
