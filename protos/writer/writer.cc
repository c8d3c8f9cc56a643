#include "protos/writer/writer.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <tuple>

namespace arbiter {

void Encoding::Grow(size_t most) {
  constexpr size_t kLeast = 128;
  buffer_.resize(std::max({kLeast, 2 * buffer_.size(), size_ + most}));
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
