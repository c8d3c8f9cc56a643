#include "engine/values/trace.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "protocol/value_text.h"

namespace arbiter::engine {

void Trace::Add(Kind kind, std::string text, std::string_view place) {
  if (full()) return;
  bytes_ += text.size() + place.size() + 16;
  lines_.push_back({depth_, kind, std::move(text), std::string(place)});
  if (full())
    lines_.push_back({0, Kind::kNote, "the rest is left out, since a trace holds 256 KiB"});
}

void Trace::Append(const Trace& other) {
  for (const Line& line : other.lines_) {
    depth_ = line.depth;
    Add(line.kind, line.text, line.place);
  }
  depth_ = 0;
}

void Trace::Conclude(size_t line, const MaybeRefusal& refusal, std::string_view otherwise) {
  if (line >= lines_.size() || (!refusal && otherwise.empty())) return;
  absl::StrAppend(&lines_[line].text, ": ", refusal ? "refused, " : "",
                  refusal ? refusal->message : otherwise);
}

std::string Shown(double number) { return Show(number); }

}  // namespace arbiter::engine
