#include "tests/conformance/drivers/cpp/local_host.h"

#include <deque>
#include <fstream>
#include <iterator>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/escaping.h"

namespace arbiter::test {
namespace {

std::string BytesOf(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

class LocalHost::Link final : public client::Transport {
 public:
  Link(const LocalHost& host, std::unique_ptr<Transport> inner)
      : host_(host), inner_(std::move(inner)), cuts_(host.is_cut_ ? -1 : host.cuts_) {}

  void Send(const std::string& message) override {
    up_.emplace_back(client::After(host_.delay_), message);
  }

  absl::Status Receive(std::deque<std::string>& messages) override {
    if (cuts_ != host_.cuts_) return absl::UnavailableError("the link was cut");
    for (; !host_.holds_up_ && IsDue(up_); up_.pop_front()) inner_->Send(up_.front().second);
    std::deque<std::string> arrived;
    absl::Status status = inner_->Receive(arrived);
    for (std::string& each : arrived)
      down_.emplace_back(client::After(host_.delay_), std::move(each));
    for (; !host_.holds_down_ && IsDue(down_); down_.pop_front())
      messages.push_back(std::move(down_.front().second));
    return status;
  }

 private:
  using Queue = std::deque<std::pair<client::Instant, std::string>>;

  static bool IsDue(const Queue& queue) {
    return !queue.empty() && queue.front().first <= client::Now();
  }

  const LocalHost& host_;
  const std::unique_ptr<Transport> inner_;
  const int cuts_;
  Queue up_;
  Queue down_;
};

LocalHost::LocalHost(const std::string& bundle_path)
    : backend_(client::LocalBackend::Create(BytesOf(bundle_path)).value()),
      admin_(backend_.Dial(client::LocalCaller::Admin())()) {}

client::Dialer LocalHost::Player(const std::string& subject) {
  return [this, dial = backend_.Dial({.subject = subject})] {
    return std::make_unique<Link>(*this, dial());
  };
}

std::vector<std::string> LocalHost::Poll() {
  std::deque<std::string> messages;
  CHECK_OK(admin_->Receive(messages));
  return {messages.begin(), messages.end()};
}

void LocalHost::Obey(const std::vector<std::string>& words) {
  if (words.at(0) == "admin") {
    std::string message;
    CHECK(absl::Base64Unescape(words.at(1), &message));
    admin_->Send(message);
  } else if (words[0] == "delay") {
    delay_ = client::Duration(std::stoi(words.at(1)));
  } else if (words[0] == "hold") {
    (words.at(1) == "up" ? holds_up_ : holds_down_) = true;
  } else if (words[0] == "cut") {
    is_cut_ = true;
    ++cuts_;
  } else if (words[0] == "resume") {
    holds_up_ = holds_down_ = is_cut_ = false;
  }
}

}  // namespace arbiter::test
