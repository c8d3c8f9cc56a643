#include "common/spelling.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/names.h"

namespace arbiter {
namespace {

constexpr size_t kMaxListed = 24;

// Levenshtein distance, ignoring case.
size_t Distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[j - 1]);
      const size_t replaced = diagonal + (same ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string UnknownName(std::string_view kind, std::string_view name,
                        absl::Span<const std::string> known) {
  std::string message = absl::StrCat("unknown ", kind, " ", Quoted(name));
  const std::string* nearest = nullptr;
  size_t too_far = std::max<size_t>(2, name.size() / 2) + 1;
  for (const std::string& candidate : known) {
    const size_t gap =
        std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
    if (gap >= too_far) continue;
    if (const size_t distance = Distance(name, candidate); distance < too_far) {
      too_far = distance;
      nearest = &candidate;
    }
  }
  if (nearest != nullptr) return absl::StrCat(message, "; did you mean ", Quoted(*nearest), "?");
  if (known.empty() || known.size() > kMaxListed) return message;
  return absl::StrCat(message, "; the choices are ", absl::StrJoin(known, ", "));
}

}  // namespace arbiter
