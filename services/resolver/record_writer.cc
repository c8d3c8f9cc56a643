#include "services/resolver/record_writer.h"

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "google/protobuf/io/coded_stream.h"

namespace arbiter::resolver {

void RecordWriter::AddField(uint32_t number, const google::protobuf::MessageLite& message) {
  using Coder = google::protobuf::io::CodedOutputStream;
  constexpr uint32_t kHasLength = 2;
  const uint32_t tag = number << 3U | kHasLength;
  const auto length = static_cast<uint32_t>(message.ByteSizeLong());
  const size_t start = bytes_.size();
  bytes_.resize(start + Coder::VarintSize32(tag) + Coder::VarintSize32(length) + length);
  auto* out = reinterpret_cast<uint8_t*>(&bytes_[start]);
  std::ignore = message.SerializeWithCachedSizesToArray(
      Coder::WriteVarint32ToArray(length, Coder::WriteVarint32ToArray(tag, out)));
}

}  // namespace arbiter::resolver
