#include "engine/host/compression.h"

#include <memory>
#include <utility>

#include "lz4.h"

namespace arbiter::engine {

void Compress(std::string_view bytes, absl::FunctionRef<void(std::string_view)> use,
              Effort effort) {
  constexpr int kMostAcceleration = 65'537;
  const int size = static_cast<int>(bytes.size());
  const int most = LZ4_compressBound(size);
  const auto block = std::make_unique_for_overwrite<char[]>(most);  // NOLINT(*-avoid-c-arrays)
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
  const int block_size = LZ4_compress_fast(bytes.data(), block.get(), size, most,
                                           effort == Effort::kNone ? kMostAcceleration : 1);
  use({block.get(), static_cast<size_t>(block_size)});
}

absl::StatusOr<std::string> Decompress(std::string_view block, size_t size) {
  // LZ4 cannot do better, so a damaged size does not get much memory.
  constexpr size_t kBestRatio = 255;
  if (size == 0) return "";
  if (size <= kBestRatio * block.size() && size <= LZ4_MAX_INPUT_SIZE) {
    std::string bytes(size, '\0');
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
    const int got = LZ4_decompress_safe(block.data(), bytes.data(), static_cast<int>(block.size()),
                                        static_cast<int>(size));
    if (std::cmp_equal(got, size)) return bytes;
  }
  return absl::DataLossError("a compressed record is damaged");
}

void PageWriter::Close() {
  if (open_.size() == 0) return;
  internal::Compressed& page = *pages_.Add();
  page.set_size(static_cast<uint32_t>(open_.size()));
  Compress(open_.bytes(), [&](std::string_view block) { page.set_block(block); });
  open_.Clear();
}

}  // namespace arbiter::engine
