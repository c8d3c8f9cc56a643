#include "services/gateway/edge/console_pages.h"

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace arbiter::gateway {
namespace {

constexpr std::string_view kRoot = "/console/";

std::string TypeOf(std::string_view path) {
  constexpr auto kTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
  });
  for (const auto& [ending, type] : kTypes) {
    if (path.ends_with(ending)) return std::string(type);
  }
  return "text/plain; charset=utf-8";
}

HttpResponse Page(int status, std::string_view path, std::string body) {
  return {status,
          {{"content-type", TypeOf(path)},
           {"content-security-policy",
            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; "
            "form-action 'none'"},
           {"x-content-type-options", "nosniff"},
           {"referrer-policy", "no-referrer"},
           {"cache-control", "no-cache"}},
          std::move(body)};
}

HttpResponse Answer(const ConsoleFiles& files, const HttpRequest& request) {
  if (request.method != "GET" && request.method != "HEAD")
    return {405, {{"allow", "GET, HEAD"}}, "the console's files are only read\n"};
  if (!request.path.starts_with(kRoot)) return {302, {{"location", "console/"}}};
  const std::string path = request.path == kRoot ? "index.html" : request.path.substr(kRoot.size());
  const auto file = files.find(path);
  return file == files.end() ? Page(404, "", "the console has no such file\n")
                             : Page(200, path, file->second);
}

}  // namespace

HttpServer::Route WithConsole(ConsoleFiles files, HttpServer::Route api) {
  if (files.empty()) return api;
  return [files = std::move(files), api = std::move(api)](
             HttpRequest request, HttpExchange& exchange) -> std::unique_ptr<HttpHandler> {
    if (request.path == "/" || request.path == "/console" || request.path.starts_with(kRoot)) {
      exchange.Respond(Answer(files, request));
      return nullptr;
    }
    if (request.origin == "http://" + request.host || request.origin == "https://" + request.host)
      request.origin.clear();
    return api(request, exchange);
  };
}

}  // namespace arbiter::gateway
