#include "tests/clients/proxy.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "services/runtime/posix/host_port.h"

namespace arbiter::test {
namespace {

sockaddr_in Loopback(uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

}  // namespace

Proxy::Road::~Road() {
  close(up.from);
  close(up.to);
}

Proxy::Proxy(const std::string& server)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  SetServer(server);
  sockaddr_in at = Loopback(0);
  socklen_t size = sizeof at;
  PCHECK(bind(listener_, reinterpret_cast<sockaddr*>(&at), size) == 0);
  PCHECK(listen(listener_, SOMAXCONN) == 0);
  PCHECK(getsockname(listener_, reinterpret_cast<sockaddr*>(&at), &size) == 0);
  address_ = absl::StrCat("127.0.0.1:", ntohs(at.sin_port));

  thread_ = std::jthread([this](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      const std::scoped_lock lock(mutex_);
      Accept();
      roads_.remove_if([this](Road& road) {
        return !Pump(road.up, hold_ == Hold::kUpstream) ||
               !Pump(road.down, hold_ == Hold::kDownstream);
      });
    }
  });
}

Proxy::~Proxy() {
  thread_ = {};
  close(listener_);
}

void Proxy::SetRoundTrip(std::chrono::milliseconds time) {
  const std::scoped_lock lock(mutex_);
  round_trip_ = time;
}

void Proxy::SetHold(Hold hold) {
  const std::scoped_lock lock(mutex_);
  hold_ = hold;
}

void Proxy::SetServer(const std::string& server) {
  const std::scoped_lock lock(mutex_);
  server_port_ = HostPort::Parse(server)->port;
}

void Proxy::Cut() {
  const std::scoped_lock lock(mutex_);
  cut_ = true;
  roads_.clear();
}

void Proxy::Mend() {
  const std::scoped_lock lock(mutex_);
  cut_ = false;
  hold_ = Hold::kNothing;
}

void Proxy::Accept() {
  const int client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
  if (client < 0) return;
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  roads_.emplace_back(client, server);
  const int on = 1;
  for (const int each : {client, server})
    setsockopt(each, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const sockaddr_in to = Loopback(server_port_);
  if (cut_ || connect(server, reinterpret_cast<const sockaddr*>(&to), sizeof to) != 0)
    roads_.pop_back();
}

bool Proxy::Pump(Lane& lane, bool held) const {
  const auto now = std::chrono::steady_clock::now();
  for (std::array<char, 16384> buffer; !lane.ended;) {
    const ssize_t size = recv(lane.from, buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN) break;
    lane.ended = size <= 0;
    lane.chunks.push_back(
        {now + round_trip_ / 2, {buffer.data(), lane.ended ? 0 : static_cast<size_t>(size)}});
  }
  while (!held && !lane.chunks.empty() && lane.chunks.front().due <= now) {
    std::string& bytes = lane.chunks.front().bytes;
    if (bytes.empty()) return false;
    const ssize_t sent = send(lane.to, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0) return errno == EAGAIN;
    if (bytes.erase(0, sent).empty()) lane.chunks.pop_front();
  }
  return true;
}

}  // namespace arbiter::test
