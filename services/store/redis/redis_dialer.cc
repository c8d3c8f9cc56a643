#include "services/store/redis/redis_dialer.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "boost/asio/ssl/context.hpp"

namespace arbiter::store {
namespace {

using TlsContext = boost::asio::ssl::context;

absl::StatusOr<std::shared_ptr<TlsContext>> MakeTlsContext(const RedisTls& tls) {
  auto context = std::make_shared<TlsContext>(TlsContext::tls_client);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  context->set_verify_mode(boost::asio::ssl::verify_peer);
  std::string_view file = tls.authority_file;
  try {
    if (file.empty()) {
      // OpenSSL's own defaults are in the folder that it was built for, unless SSL_CERT_FILE is
      // set.
      context->set_default_verify_paths();
      for (const char* bundle :
           {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"})
        SSL_CTX_load_verify_file(context->native_handle(), bundle);
      ERR_clear_error();
    } else {
      context->load_verify_file(tls.authority_file);
    }
    if (!tls.certificate_file.empty()) {
      file = tls.certificate_file;
      context->use_certificate_chain_file(tls.certificate_file);
      file = tls.key_file;
      context->use_private_key_file(tls.key_file, TlsContext::pem);
    }
  } catch (const boost::system::system_error& error) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot use ", file, " for TLS to Redis: ", error.code().message()));
  }
  return context;
}

}  // namespace

absl::StatusOr<RedisDialer> RedisDialer::Make(EventLoop& loop, RedisOptions options) {
  RedisDialer dialer(loop, std::move(options));
  if (dialer.options_.durability == Durability::kPrimary && dialer.options_.replicas > 0)
    return absl::InvalidArgumentError(
        "--durability-replicas needs --durability replicas, disk or auto");
  const RedisTls& tls = dialer.options_.tls;
  if (tls.certificate_file.empty() != tls.key_file.empty())
    return absl::InvalidArgumentError(
        "give both --redis-tls-certificate and --redis-tls-key, or neither");
  if (dialer.options_.address.tls) {
    ABSL_ASSIGN_OR_RETURN(dialer.tls_, MakeTlsContext(tls));
  } else if (!tls.authority_file.empty() || !tls.name.empty() || !tls.key_file.empty()) {
    return absl::InvalidArgumentError(
        "there are settings for TLS to Redis, but its URL does not start with rediss");
  }
  return dialer;
}

// Sentinels and clusters often give addresses, while certificates have the name in the URL.
RedisConnection::Target RedisDialer::TargetOf(const HostPort& server) const {
  const HostPort& given = options_.address.servers.front();
  const std::string& host = server.IsNumeric() && !given.IsNumeric() ? given.host : server.host;
  return {.server = server,
          .login = options_.address.login,
          .database = options_.address.database,
          .tls = tls_,
          .tls_name = options_.tls.name.empty() ? host : options_.tls.name,
          .timeout = options_.timeout};
}

std::shared_ptr<RedisConnection> RedisDialer::Open(const HostPort& server,
                                                   RedisConnection::Listener listener) const {
  return RedisConnection::Open(*loop_, TargetOf(server), std::move(listener));
}

absl::Status RedisDialer::CheckPrimary(const HostPort& server, const RedisInfo& info) const {
  const std::string name = absl::StrCat("Redis at ", server.ToString());
  if (!info.Text("sentinel_masters").empty())
    return absl::FailedPreconditionError(name + " is a sentinel; use redis+sentinel://");
  if (info.Text("cluster_enabled") == "1" && options_.address.form != RedisAddress::Form::kCluster)
    return absl::FailedPreconditionError(name + " is part of a cluster; use redis+cluster://");
  if (info.Text("role") == "slave") return absl::UnavailableError(name + " is a replica");
  return absl::OkStatus();
}

std::shared_ptr<RedisConnection> RedisDialer::OpenSentinel(const HostPort& server) const {
  RedisConnection::Target target = TargetOf(server);
  target.login = options_.sentinel_login;
  target.database = 0;
  return RedisConnection::Open(*loop_, std::move(target), {});
}

}  // namespace arbiter::store
