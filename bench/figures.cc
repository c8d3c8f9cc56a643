#include "bench/figures.h"

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace arbiter::bench {
namespace {

std::string Rounded(double number) {
  return number >= 1000 ? absl::StrFormat("%.0f", number) : absl::StrFormat("%.3g", number);
}

}  // namespace

void Figures::Add(const std::string& key, double sample) {
  std::cerr << key << " " << Rounded(sample) << "\n";
  samples_[key].push_back(sample);
}

double Figures::Median(const std::string& key) const { return MedianOf(samples_.at(key)); }

double MedianOf(std::vector<double> samples) {
  std::ranges::sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

std::string Figures::AsText() const {
  std::string text = absl::StrFormat("%-40s %10s %10s %10s\n", "", "median", "least", "most");
  for (const auto& [key, samples] : samples_) {
    const double median = Median(key);
    absl::StrAppendFormat(&text, "%-40s %10s %10s %10s", key, Rounded(median),
                          Rounded(std::ranges::min(samples)), Rounded(std::ranges::max(samples)));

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
