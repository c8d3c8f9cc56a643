#include "cli/load/latencies.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>

#include "absl/strings/str_format.h"
#include "absl/types/span.h"

namespace arbiter::cli {
namespace {

constexpr uint64_t kBarWidth = 40;

}  // namespace

void Latencies::Add(Seconds time) {
  const double doublings = std::log2(std::max(time.count() * 1e6, 1.0));
  ++buckets_[std::min(static_cast<size_t>(doublings * kPerDoubling), buckets_.size() - 1)];
  ++count_;
}

Latencies::Seconds Latencies::TopOf(size_t bucket) {
  return Seconds(std::exp2(static_cast<double>(bucket + 1) / kPerDoubling) / 1e6);
}

Latencies::Seconds Latencies::Quantile(double share) const {
  uint64_t seen = 0;
  for (size_t i = 0; i < buckets_.size(); ++i) {
    seen += buckets_[i];
    if (seen > 0 && static_cast<double>(seen) >= share * static_cast<double>(count_))
      return TopOf(i);
  }
  return {};
}

std::string Latencies::Draw() const {
  std::string text;
  uint64_t seen = 0;
  for (size_t first = 0; seen < count_; first += kPerDoubling) {
    const auto doubling = absl::MakeSpan(buckets_).subspan(first, kPerDoubling);
    const uint64_t count = std::reduce(doubling.begin(), doubling.end());
    seen += count;
    if (seen == 0) continue;
    absl::StrAppendFormat(&text, "%9.2f ms %9d %s\n", TopOf(first + kPerDoubling - 1).count() * 1e3,
                          count, std::string((count * kBarWidth + count_ - 1) / count_, '#'));
  }
  return text;
}

}  // namespace arbiter::cli
