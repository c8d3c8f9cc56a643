#include "services/store/redis/redis_info.h"

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace arbiter::store {

RedisInfo::RedisInfo(std::string_view text) {
  for (const std::string_view line : absl::StrSplit(text, "\r\n"))
    fields_.insert(absl::StrSplit(line, absl::MaxSplits(':', 1)));
}

std::string_view RedisInfo::Text(std::string_view field) const {
  const auto found = fields_.find(field);
  return found == fields_.end() ? "" : found->second;
}

uint64_t RedisInfo::Number(std::string_view field) const {
  uint64_t number = 0;
  return absl::SimpleAtoi(Text(field), &number) ? number : 0;
}

uint32_t RedisInfo::OnlineReplicas() const {
  return static_cast<uint32_t>(absl::c_count_if(fields_, [](const auto& field) {
    return field.first.starts_with("slave") && absl::StrContains(field.second, "state=online");
  }));
}

// Each line starts with a node's ID, its address, its flags and its primary's ID.
uint32_t CountClusterReplicas(std::string_view nodes) {
  std::string_view myself;
  std::vector<std::string_view> primaries;
  for (const std::string_view line : absl::StrSplit(nodes, '\n')) {
    const std::vector<std::string_view> words = absl::StrSplit(line, ' ');
    if (words.size() < 4) continue;
    if (absl::StrContains(words[2], "myself")) myself = words[0];
    primaries.push_back(words[3]);
  }
  return static_cast<uint32_t>(absl::c_count(primaries, myself));
}

}  // namespace arbiter::store
