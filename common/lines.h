// The lines of a file, whichever system saved it.

#ifndef ARBITER_COMMON_LINES_H_
#define ARBITER_COMMON_LINES_H_

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace arbiter {

// Without a byte order mark, and with each line ending in \n.
inline std::string PlainLines(std::string_view text) {
  std::string lines = absl::StrReplaceAll(absl::StripPrefix(text, "\uFEFF"), {{"\r\n", "\n"}});
  std::ranges::replace(lines, '\r', '\n');
  return lines;
}

}  // namespace arbiter

#endif  // ARBITER_COMMON_LINES_H_
