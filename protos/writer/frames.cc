#include "protos/writer/frames.h"

#include <cstddef>

namespace arbiter {

std::optional<std::string_view> TakeFrame(std::string_view& frames) {
  constexpr size_t kLongestHead = 6;
  size_t length = 0;
  for (size_t at = 1; at < frames.size() && at < kLongestHead; ++at) {
    const auto byte = static_cast<uint8_t>(frames[at]);
    length |= size_t{byte & 0x7FU} << (7 * (at - 1));
    if (byte >= 0x80U) continue;
    if (length >= frames.size() - at) break;
    const std::string_view message = frames.substr(at + 1, length);
    frames.remove_prefix(at + 1 + length);
    return message;
  }
  return std::nullopt;
}

std::string_view TakeFrames(std::string_view& frames, size_t count) {
  const std::string_view all = frames;
  while (count > 0 && TakeFrame(frames)) --count;
  return all.substr(0, all.size() - frames.size());
}

size_t CountFrames(std::string_view frames) {
  size_t count = 0;
  while (TakeFrame(frames)) ++count;
  return count;
}

}  // namespace arbiter
