#include "cli/files/binary_file.h"

#include <cerrno>
#include <fstream>
#include <string>
#include <string_view>

namespace arbiter::cli {

absl::StatusOr<std::string> ReadBinaryFile(const std::filesystem::path& path) {
  std::error_code error;
  std::string bytes;
  if (const uintmax_t size = std::filesystem::file_size(path, error); !error) bytes.resize(size);
  if (!error && std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    return bytes;
  return absl::ErrnoToStatus(error ? error.value() : errno, path.string() + ": cannot read it");
}

absl::Status WriteNewFile(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored))
    return absl::AlreadyExistsError(path.string() +
                                    ": is already there; remove it, or choose another name");
  if ((std::ofstream(path, std::ios::binary) << bytes).flush()) return absl::OkStatus();
  absl::Status failure = absl::ErrnoToStatus(errno, path.string() + ": cannot write it");
  std::filesystem::remove(path, ignored);
  return failure;
}

}  // namespace arbiter::cli
