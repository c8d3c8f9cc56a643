#include "engine/host/records.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace arbiter::engine {

std::string Version::ToString() const {
  return absl::StrCat(sequence, "-", absl::Hex(token, absl::kZeroPad16));
}

std::optional<Version> Version::Parse(std::string_view text) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('-', 1));
  Version version;
  if (!absl::SimpleAtoi(parts.first, &version.sequence) ||
      !absl::SimpleHexAtoi(parts.second, &version.token) || version.ToString() != text) {
    return std::nullopt;
  }
  return version;
}

size_t WorldImage::bytes() const {
  size_t total = 0;
  for (const auto* records : {&entities, &deltas, &running_requests, &moves, &journal}) {
    for (const std::string& record : *records) total += record.size();
  }
  return total;
}

}  // namespace arbiter::engine
