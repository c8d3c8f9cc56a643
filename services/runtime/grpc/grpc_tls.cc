#include "services/runtime/grpc/grpc_tls.h"

#include <fstream>
#include <string>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "grpcpp/security/tls_certificate_provider.h"
#include "grpcpp/security/tls_credentials_options.h"

namespace arbiter {
namespace {

namespace tls_api = grpc::experimental;
using Files = tls_api::FileWatcherCertificateProvider;

absl::StatusOr<std::shared_ptr<Files>> WatchFiles(const TlsOptions& tls) {
  for (const std::string* file : {&tls.certificate_file, &tls.key_file, &tls.authority_file}) {
    if (!file->empty() && !std::ifstream(*file))
      return absl::ErrnoToStatus(errno, absl::StrCat("cannot read ", *file));
  }
  auto files = std::make_shared<Files>(tls.key_file, tls.certificate_file, tls.authority_file,
                                       kTlsRefresh.count());
  ABSL_RETURN_IF_ERROR(files->ValidateCredentials()).SetPrepend()
      << "the TLS files are not a certificate, its key and an authority, in PEM form: ";
  return files;
}

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::ServerCredentials>> ListenerCredentials(
    const TlsOptions& tls) {
  if (!tls.enabled()) return grpc::InsecureServerCredentials();
  ABSL_ASSIGN_OR_RETURN(const std::shared_ptr<Files> files, WatchFiles(tls));
  absl::StatusOr<tls_api::TlsServerCredentialsOptions> options =
      tls_api::TlsServerCredentialsOptions::Create(files);
  ABSL_RETURN_IF_ERROR(options.status());
  if (tls.mutual) {
    options->set_root_certificate_provider(files);
    options->set_cert_request_type(GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  }
  return tls_api::TlsServerCredentials(*options);
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> ResolverCredentials(
    const TlsOptions& tls) {
  if (!tls.enabled()) return grpc::InsecureChannelCredentials();
  ABSL_ASSIGN_OR_RETURN(const std::shared_ptr<Files> files, WatchFiles(tls));
  tls_api::TlsChannelCredentialsOptions options;
  if (!tls.authority_file.empty()) options.set_root_certificate_provider(files);
  if (tls.mutual) options.set_identity_certificate_provider(files);
  return tls_api::TlsCredentials(options);
}

}  // namespace arbiter
