#include "tests/ops/control_plane.h"

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "services/auth/jwt/tokens.h"
#include "services/runtime/posix/loopback.h"

namespace arbiter::test {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kConfig = R"(
apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
clusters:
  - {name: test, cluster: {server: "https://127.0.0.1:$0", certificate-authority: apiserver.crt}}
users: [{name: test, user: {token: "$1"}}]
)";

std::string NewUrl() { return absl::StrCat("http://127.0.0.1:", *FindFreePort()); }

}  // namespace

ControlPlane::ControlPlane() {
  const std::string etcd = NewUrl();
  etcd_ = std::make_unique<Process>(
      Words{"etcd", "--data-dir=etcd", "--logger=zap", "--log-level=error",
            "--listen-client-urls=" + etcd, "--advertise-client-urls=" + etcd,
            "--listen-peer-urls=" + NewUrl()},
      folder_);

  const uint16_t port = *FindFreePort();
  const std::string token = auth::Key::NewSecret();
  WriteFile(folder_ / "tokens.csv", token + ",test,test,system:masters\n");
  WriteFile(folder_ / "config", absl::Substitute(kConfig, port, token));
  OutputOf({Variable("ARBITER_BUILD_ENV") + "/bin/openssl", "genrsa", "-out", "signing.pem"},
           folder_);
  api_server_ = std::make_unique<Process>(
      Words{"kube-apiserver", "--etcd-servers=" + etcd, "--bind-address=127.0.0.1",
            absl::StrCat("--secure-port=", port), "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none", "--cert-dir=.", "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC", "--service-account-issuer=test",
            "--service-account-key-file=signing.pem",
            "--service-account-signing-key-file=signing.pem",
            "--service-cluster-ip-range=127.0.96.0/24"},
      folder_);
  CHECK(Eventually([&] {
    CHECK(api_server_->running()) << api_server_->output();
    return std::filesystem::exists(folder_ / "apiserver.crt") &&
           RunToEnd(Using({"kubectl", "get", "--raw=/readyz"})).code == 0;
  })) << api_server_->output();

  controllers_ = std::make_unique<Process>(
      Words{"kube-controller-manager", "--kubeconfig=config", "--secure-port=0",
            "--leader-elect=false", "--controllers=deployment,replicaset,statefulset,job",
            "--controllers=disruption,serviceaccount,garbagecollector"},
      folder_);
}

Words ControlPlane::Using(Words command) const {
  command.insert(command.begin(),
                 {"KUBECONFIG=" + (folder_ / "config").string(), "HOME=" + folder_.string()});
  return command;
}

}  // namespace arbiter::test
