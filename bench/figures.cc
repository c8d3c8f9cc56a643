#include "bench/figures.h"

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace arbiter::bench {
namespace {

struct Target {
  std::string_view key;
  double bound;
  bool is_least;
};

constexpr auto kTargets = std::to_array<Target>({
    {"engine_casts_per_s", 1e6, true},
    {"tick_vs_script", 2, true},
    {"boss_vs_script", 2, true},
    {"scattered_vs_script", 0.5, true},
    {"latency_vs_echo", 3, false},
    {"p99_ms_at_half_load", 10, false},
    {"big_world_slowdown", 1.3, false},
    {"redis_bytes_per_entity", 1000, false},
});

std::string Rounded(double number) {
  return number >= 1000 ? absl::StrFormat("%.0f", number) : absl::StrFormat("%.3g", number);
}

}  // namespace

void Figures::Add(const std::string& key, double sample) {
  std::cerr << key << " " << Rounded(sample) << "\n";
  samples_[key].push_back(sample);
}

double Figures::Median(const std::string& key) const {
  std::vector<double> sorted = samples_.at(key);
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

std::string Figures::AsText() const {
  std::string text = absl::StrFormat("%-36s %10s %10s %10s\n", "", "median", "least", "most");
  for (const auto& [key, samples] : samples_) {
    const double median = Median(key);
    absl::StrAppendFormat(&text, "%-36s %10s %10s %10s", key, Rounded(median),
                          Rounded(std::ranges::min(samples)), Rounded(std::ranges::max(samples)));
    if (const auto* target = std::ranges::find(kTargets, key, &Target::key);
        target != kTargets.end()) {
      const bool met = target->is_least ? median >= target->bound : median <= target->bound;
      absl::StrAppend(&text, met ? "  meets " : "  MISSES ", Rounded(target->bound));
    }
    text += "\n";
  }
  return text;
}

// The keys are constants of this program, and need no escaping.
std::string Figures::AsJson() const {
  std::string medians;
  std::vector<std::string> raw;
  for (const auto& [key, samples] : samples_) {
    absl::StrAppend(&medians, "  \"", key, "\": ", Median(key), ",\n");
    raw.push_back(absl::StrCat("    \"", key, "\": [", absl::StrJoin(samples, ", "), "]"));
  }
  return absl::StrCat("{\n", medians, "  \"raw\": {\n", absl::StrJoin(raw, ",\n"), "\n  }\n}\n");
}

}  // namespace arbiter::bench
