#include "protocol/trace_text.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace arbiter {

void PrintTrace(const google::protobuf::RepeatedPtrField<v1::TraceLine>& trace,
                std::string_view margin, std::ostream& out) {
  // A loop of triggers goes hundreds deep.
  constexpr uint32_t kDeepestShown = 40;
  std::string_view last;
  for (const v1::TraceLine& line : trace) {
    out << margin << std::string(size_t{2} * std::min(line.depth(), kDeepestShown), ' ')
        << line.text();
    const std::string_view place =
        std::string_view(line.location()).substr(0, line.location().rfind(':'));
    if (!place.empty() && std::exchange(last, place) != place) out << "  [" << place << "]";
    out << "\n";
  }
}

}  // namespace arbiter
