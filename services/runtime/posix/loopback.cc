#include "services/runtime/posix/loopback.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace arbiter {
namespace {

struct Probe {
  explicit Probe(uint16_t port)
      : address{
            .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}} {}
  ~Probe() { close(descriptor); }

  sockaddr* generic() { return reinterpret_cast<sockaddr*>(&address); }

  int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address;
  socklen_t size = sizeof(address);
};

}  // namespace

absl::StatusOr<uint16_t> FindFreePort() {
  Probe probe(0);
  if (bind(probe.descriptor, probe.generic(), probe.size) != 0 ||
      getsockname(probe.descriptor, probe.generic(), &probe.size) != 0) {
    return absl::ErrnoToStatus(errno, "cannot find a free port");
  }
  return ntohs(probe.address.sin_port);
}

bool IsListening(uint16_t port) {
  Probe probe(port);
  return connect(probe.descriptor, probe.generic(), probe.size) == 0;
}

}  // namespace arbiter
