#include "cli/scenario/distribution.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace arbiter::cli {
namespace {

constexpr size_t kMaxBars = 20;
constexpr size_t kLongestBar = 40;

std::vector<double> Sorted(std::vector<double> values) {
  std::ranges::sort(values);
  return values;
}

// By nearest rank, so it is always one of the values.
double Percentile(const std::vector<double>& sorted, size_t percent) {
  return sorted[(percent * sorted.size() + 99) / 100 - 1];
}

std::string Row(const Distribution& distribution, int width) {
  const std::vector<double> values = Sorted(distribution.values);
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return absl::StrFormat("%-*s %10.6g %10.6g %10.6g %10.6g %10.6g %10.6g %10.6g\n", width,
                         distribution.formula, mean, std::sqrt(squares / std::max(count - 1, 1.0)),
                         values.front(), Percentile(values, 5), Percentile(values, 50),
                         Percentile(values, 95), values.back());
}

// A bar for each value if they are few, and otherwise for each of some equal ranges.
std::vector<std::pair<std::string, size_t>> Bars(const std::vector<double>& values) {
  absl::btree_map<double, size_t> counts;
  for (const double value : values) ++counts[value];
  std::vector<std::pair<std::string, size_t>> bars;
  if (counts.size() <= kMaxBars) {
    for (const auto& [value, count] : counts)
      bars.emplace_back(absl::StrFormat("%.6g", value), count);
    return bars;
  }
  // Ranges of whole numbers must all be equally wide, or the bars would be ragged.
  const bool whole =
      std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
  const double low = counts.begin()->first;
  const double share = counts.rbegin()->first / kMaxBars - low / kMaxBars;
  const double width = whole ? std::floor(share) + 1 : share;
  for (const auto& [value, count] : counts) {
    const size_t bar =
        std::min(static_cast<size_t>(value / width - low / width + 1e-9), kMaxBars - 1);
    while (bars.size() <= bar) {
      const double from = low + width * static_cast<double>(bars.size());
      bars.emplace_back(absl::StrFormat("%.6g to %.6g", from, from + width - (whole ? 1 : 0)), 0);
    }
    bars[bar].second += count;
  }
  return bars;
}

// A spreadsheet would run a cell that starts like a formula.
std::string TextCell(std::string_view text) {
  const bool looks_like_formula = text.find_first_of("=+-@\t\r") == 0;
  return absl::StrFormat("\"%s%s\"", looks_like_formula ? "'" : "",
                         absl::StrReplaceAll(text, {{"\"", "\"\""}}));
}

}  // namespace

void PrintDistributions(const std::vector<Distribution>& distributions, std::ostream& out) {
  int width = 7;
  for (const Distribution& each : distributions)
    width = std::max(width, static_cast<int>(each.formula.size()));
  out << absl::StrFormat("%-*s %10s %10s %10s %10s %10s %10s %10s\n", width, "formula", "mean",
                         "deviation", "min", "5%", "median", "95%", "max");
  for (const Distribution& each : distributions) out << Row(each, width);

  for (const Distribution& each : distributions) {
    const std::vector<std::pair<std::string, size_t>> bars = Bars(each.values);
    size_t tallest = 1;
    for (const auto& [label, count] : bars) tallest = std::max(tallest, count);
    out << "\n" << each.formula << "\n";
    for (const auto& [label, count] : bars) {
      out << absl::StrFormat(
          "%22s %6.1f%% %s\n", label,
          100.0 * static_cast<double>(count) / static_cast<double>(each.values.size()),
          std::string((count * kLongestBar + tallest - 1) / tallest, '#'));
    }
  }
}

void WriteCsv(const std::vector<Distribution>& distributions, uint64_t first_seed,
              std::ostream& out) {
  out << "seed";
  for (const Distribution& each : distributions) out << "," << TextCell(each.formula);
  out << "\n";
  for (size_t run = 0; run < distributions.front().values.size(); ++run) {
    out << first_seed + run;
    for (const Distribution& each : distributions)
      out << absl::StrFormat(",%.15g", each.values[run]);
    out << "\n";
  }
}

}  // namespace arbiter::cli
