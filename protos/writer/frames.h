// A list of messages that is passed on as bytes. Each is a frame: a length-delimited field with a
// number below 16. So the list is also the encoding of a repeated field, and lists can be joined.

#ifndef ARBITER_PROTOS_WRITER_FRAMES_H_
#define ARBITER_PROTOS_WRITER_FRAMES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "protos/writer/writer.h"

namespace arbiter {

template <typename Message>
Writer<Message> AddFrame(Encoding& frames, uint32_t field = 1) {
  return {MessageWriter(frames), field};
}

// Takes up to `count` frames off `frames`, and returns them, still framed.
std::string_view TakeFrames(std::string_view& frames, size_t count);
size_t CountFrames(std::string_view frames);

// Takes the first frame off `frames`, and returns its message. None at the end, or if it is
// damaged.
std::optional<std::string_view> TakeFrame(std::string_view& frames);

}  // namespace arbiter

#endif  // ARBITER_PROTOS_WRITER_FRAMES_H_
