// Events and entities repeat their names, times and request IDs many times over, so lists of them
// are stored and sent compressed.

#ifndef ARBITER_ENGINE_HOST_COMPRESSION_H_
#define ARBITER_ENGINE_HOST_COMPRESSION_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "arbiter/internal/storage.pb.h"
#include "protos/writer/writer.h"

namespace arbiter::engine {

using Pages = google::protobuf::RepeatedPtrField<internal::Compressed>;

// A page is closed once it has this much, before compression.
inline constexpr size_t kPageBytes = size_t{256} << 10U;

// With kNone, a block is about as large as its bytes, and as quick to make as a copy.
enum class Effort : bool { kNone, kUsual };

// Gives `use` an LZ4 block, which lasts for the call.
void Compress(std::string_view bytes, absl::FunctionRef<void(std::string_view block)> use,
              Effort effort = Effort::kUsual);
// An error is DATA_LOSS.
absl::StatusOr<std::string> Decompress(std::string_view block, size_t size);
inline absl::StatusOr<std::string> Decompress(const internal::Compressed& page) {
  return Decompress(page.block(), page.size());
}

// Writes a long list as pages. The last is added when the writer is destroyed.
class PageWriter {
 public:
  explicit PageWriter(Pages& pages) : pages_(pages) {}
  ~PageWriter() { Close(); }
  PageWriter(const PageWriter&) = delete;
  PageWriter& operator=(const PageWriter&) = delete;

  // Where the next item goes.
  Encoding& Next() {
    if (open_.size() >= kPageBytes) Close();
    return open_;
  }

 private:
  void Close();

  Pages& pages_;
  Encoding open_;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_COMPRESSION_H_
