// Puts text into a command that a person will paste.

#ifndef ARBITER_CLI_DESIGNER_SHELL_QUOTED_H_
#define ARBITER_CLI_DESIGNER_SHELL_QUOTED_H_

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace arbiter::cli {

inline std::string ShellQuoted(std::string_view text) {
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_DESIGNER_SHELL_QUOTED_H_
