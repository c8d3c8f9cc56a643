// What a connection has yet to write. Whatever gathers during a pass of the loop, or during a
// write, is written together.

#ifndef ARBITER_SERVICES_RUNTIME_HTTP_OUTBOX_H_
#define ARBITER_SERVICES_RUNTIME_HTTP_OUTBOX_H_

#include <cstddef>
#include <deque>
#include <initializer_list>
#include <string>
#include <string_view>

namespace arbiter {

class Outbox {
 public:
  bool empty() const { return blocks_.empty(); }
  // It includes the block that is being written.
  size_t bytes() const { return bytes_; }

  // The parts are one message, which is written or dropped whole.
  void Add(std::initializer_list<std::string_view> parts) {
    if (blocks_.size() == (is_writing_ ? 1 : 0) || blocks_.back().size() >= kBlockBytes)
      blocks_.emplace_back();
    for (const std::string_view part : parts) {
      blocks_.back() += part;
      bytes_ += part.size();
    }
  }

  // Keeps the first block, which may have a response's head.
  void DropLater() {
    for (; blocks_.size() > 1; blocks_.pop_back()) bytes_ -= blocks_.back().size();
  }

  // The result lasts until EndWrite.
  std::string_view BeginWrite() {
    is_writing_ = true;
    return blocks_.front();
  }
  void EndWrite() {
    is_writing_ = false;
    bytes_ -= blocks_.front().size();
    blocks_.pop_front();
  }

 private:
  static constexpr size_t kBlockBytes = size_t{64} << 10U;

  std::deque<std::string> blocks_;
  size_t bytes_ = 0;
  bool is_writing_ = false;
};

}  // namespace arbiter

#endif  // ARBITER_SERVICES_RUNTIME_HTTP_OUTBOX_H_
