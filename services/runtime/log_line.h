// One line of the log, and its two formats. Every value is written as a JSON string or a number, so
// nothing that a caller sends can end a line, forge a field or reach a terminal as a control code.

#ifndef ARBITER_SERVICES_RUNTIME_LOG_LINE_H_
#define ARBITER_SERVICES_RUNTIME_LOG_LINE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "absl/time/time.h"
#include "absl/types/span.h"

namespace arbiter::logging {

enum class Level : uint8_t { kDebug, kInfo, kWarning, kError };
enum class Format : uint8_t { kText, kJson };

// A field whose text is empty is left out.
struct Field {
  std::string_view name;
  std::variant<std::string_view, double> value;
};

struct Line {
  absl::Time time;
  Level level;
  std::string_view component;
  std::string_view message;  // A constant. Whatever varies goes in a field.
  absl::Span<const Field> fields;

  // The result ends with a newline.
  std::string ToString(Format format) const;
};

}  // namespace arbiter::logging

#endif  // ARBITER_SERVICES_RUNTIME_LOG_LINE_H_
