// The frame of a file that Arbiter writes: a mark that says what it is, the length and checksum of
// its body, and the body. So a file that was cut short or changed is never taken for a smaller one.

#ifndef ARBITER_ENGINE_HOST_SEALED_FILE_H_
#define ARBITER_ENGINE_HOST_SEALED_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace arbiter::engine {

struct FileKind {
  std::string_view name;  // It is in the mark, and starts each error.
  std::string_view description;
};

inline constexpr FileKind kArchiveFile{"archive", "an export from Arbiter"};
// The body is a v1::PublishPackRequest.
inline constexpr FileKind kBundleFile{"bundle", "a file from `arbiter bundle`"};
// The body is an internal::SaveFile.
inline constexpr FileKind kSaveFile{"save", "a save from Arbiter's library"};

// What every file of the kind starts with.
std::string MarkOf(const FileKind& kind);

// The body must be under 4 GiB.
std::string Seal(const FileKind& kind, std::string_view body);

// Takes the first frame off `bytes`, and returns its body. An error is INVALID_ARGUMENT.
absl::StatusOr<std::string_view> TakeSealed(const FileKind& kind, std::string_view& bytes);
// The same, for bytes that must be one frame.
absl::StatusOr<std::string_view> Unseal(const FileKind& kind, std::string_view bytes);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_SEALED_FILE_H_
