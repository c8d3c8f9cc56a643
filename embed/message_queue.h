// A queue of messages in one buffer, so that a message needs no allocation.

#ifndef ARBITER_EMBED_MESSAGE_QUEUE_H_
#define ARBITER_EMBED_MESSAGE_QUEUE_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "protos/writer/frames.h"

namespace arbiter::embed {

class MessageQueue {
 public:
  // The bytes that are waiting.
  size_t size() const { return frames_.size() - taken_; }

  void Push(std::string_view message) { MessageWriter(Frames()).PutBytes(1, message); }
  // The message is what is written, until the writer is destroyed.
  template <typename Message>
  Writer<Message> Push() {
    return AddFrame<Message>(Frames());
  }

  // The message lasts until the next push.
  std::optional<std::string_view> Pop() {
    std::string_view rest = frames_.bytes().substr(taken_);
    const std::optional<std::string_view> message = TakeFrame(rest);
    taken_ = frames_.size() - rest.size();
    return message;
  }

  void Clear() { taken_ = frames_.size(); }

 private:
  // Drops what has been taken, once that is most of the buffer.
  Encoding& Frames() {
    constexpr size_t kMostKeptBytes = size_t{1} << 20U;
    if (taken_ <= size()) return frames_;
    if (size() == 0 && taken_ <= kMostKeptBytes) {
      frames_.Clear();
    } else {
      Encoding rest;
      MessageWriter(rest).Merge(frames_.bytes().substr(taken_));
      frames_ = std::move(rest);
    }
    taken_ = 0;
    return frames_;
  }

  Encoding frames_;
  size_t taken_ = 0;
};

}  // namespace arbiter::embed

#endif  // ARBITER_EMBED_MESSAGE_QUEUE_H_
