// A record of how the rules reached a result, as a tree of lines. The rules write it as they run
// normally, through a pointer that is null unless a trace was requested. No text is built when the
// pointer is null.

#ifndef ARBITER_ENGINE_VALUES_TRACE_H_
#define ARBITER_ENGINE_VALUES_TRACE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/values/refusal.h"

namespace arbiter::engine {

class Trace {
 public:
  // The numbers are those of arbiter.v1.TraceLine.Kind.
  enum class Kind : uint8_t {
    kRule = 1,
    kCheck,
    kStep,
    kFormula,
    kWrite,
    kModifier,
    kChange,
    kNote
  };

  struct Line {
    uint32_t depth;
    Kind kind;
    std::string text;
    std::string place;
  };

  // Adds a line. Lines added during the lifetime of the Scope become its children.
  class Scope {
   public:
    template <typename Describe>
    Scope(Trace* trace, Kind kind, std::string_view place, Describe describe) : trace_(trace) {
      if (trace_ == nullptr) return;
      line_ = trace_->lines_.size();
      if (!trace_->full()) trace_->Add(kind, describe(), place);
      ++trace_->depth_;
    }
    ~Scope() {
      if (trace_ != nullptr) --trace_->depth_;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

    // Appends `refusal` to the line, or `otherwise` if there is no refusal. Returns `refusal`.
    MaybeRefusal Verdict(MaybeRefusal refusal, std::string_view otherwise = "") const {
      if (trace_ != nullptr) trace_->Conclude(line_, refusal, otherwise);
      return refusal;
    }

   private:
    Trace* trace_;
    size_t line_ = 0;
  };

  static constexpr size_t kMaxBytes = size_t{256} << 10U;

  // Past kMaxBytes, one last line says that the rest is left out.
  void Add(Kind kind, std::string text, std::string_view place = "");
  // Appends the lines of `other` at the top level.
  void Append(const Trace& other);
  bool full() const { return bytes_ > kMaxBytes; }
  // Each line comes before its children.
  const std::vector<Line>& lines() const { return lines_; }

 private:
  void Conclude(size_t line, const MaybeRefusal& refusal, std::string_view otherwise);

  std::vector<Line> lines_;
  size_t bytes_ = 0;
  uint32_t depth_ = 0;
};

// Formats a whole number in full, and any other to 10 significant digits.
std::string Shown(double number);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_VALUES_TRACE_H_
