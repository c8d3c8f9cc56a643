#include "protos/writer/writer.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <tuple>

#include "absl/strings/resize_and_overwrite.h"

namespace arbiter {

void Encoding::Grow(size_t most) {
  constexpr size_t kLeast = 256;
  const size_t room = std::max({kLeast, 2 * buffer_.size(), size_ + most});
  buffer_.resize(size_);
  absl::StringResizeAndOverwrite(buffer_, room, [](char*, size_t size) { return size; });
}

void Encoding::PrefixLongLength(size_t start) {
  using Stream = google::protobuf::io::CodedOutputStream;
  const size_t length = size_ - start;
  const size_t more = Stream::VarintSize64(length) - 1;
  EndAt(Room(more) + more);
  std::memmove(At(start + more), At(start), length);
  std::ignore = Stream::WriteVarint64ToArray(length, At(start - 1));
}

void MessageWriter::Merge(const google::protobuf::MessageLite& fields) const {
  out_.EndAt(fields.SerializeWithCachedSizesToArray(out_.Room(fields.ByteSizeLong())));
}

}  // namespace arbiter
