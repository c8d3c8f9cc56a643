// Declares subcommands and their settings, each as a flag and an environment variable:
// --repeat-window is also ARBITER_REPEAT_WINDOW. A flag wins over its variable.

#ifndef ARBITER_CLI_DESIGNER_FLAGS_H_
#define ARBITER_CLI_DESIGNER_FLAGS_H_

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "cli/designer/subcommands.h"

namespace arbiter::cli {

// Also accepts days, which packs allow and Abseil does not.
inline bool ParseTime(std::string_view text, absl::Duration& time) {
  double days = 0;
  if (!absl::ConsumeSuffix(&text, "d")) return absl::ParseDuration(text, &time);
  if (!absl::SimpleAtod(text, &days)) return false;
  time = absl::Hours(24) * days;
  return true;
}

class Flags {
 public:
  explicit Flags(CLI::App* app) : app_(*app) {}

  CLI::App& app() { return app_; }

  template <typename T>
  CLI::Option* Value(std::string_view name, T& value, const std::string& help) {
    return Named(name,
                 app_.add_option(absl::StrCat("--", name), value, help)->capture_default_str());
  }

  CLI::Option* Switch(std::string_view name, bool& value, const std::string& help) {
    return Named(name, app_.add_flag(absl::StrCat("--", name), value, help));
  }

  // An error from `parse` is shown after the flag's name. The value is not, since it may be a
  // secret.
  CLI::Option* Parsed(std::string_view name, const std::string& type,
                      const std::function<absl::Status(const std::string&)>& parse,
                      const std::string& help) {
    const std::string flag = absl::StrCat("--", name);
    const auto set = [flag, parse](const std::string& text) {
      if (const absl::Status status = parse(text); !status.ok())
        throw CLI::ValidationError(flag, std::string(status.message()));
    };
    return Named(name, app_.add_option_function<std::string>(flag, set, help)->type_name(type));
  }

  // CLI11's own range check would pass over a bad variable in silence.
  template <typename T>
  CLI::Option* Count(std::string_view name, T& value, uint64_t least, uint64_t most,
                     const std::string& help) {
    const auto parse = [&value, least, most](const std::string& text) {
      uint64_t count = 0;
      if (!absl::SimpleAtoi(text, &count) || count < least || count > most) {
        return absl::InvalidArgumentError(
            absl::StrCat("expected a whole number from ", least, " to ", most));
      }
      value = static_cast<T>(count);
      return absl::OkStatus();
    };
    return Parsed(name, "N", parse, help)->default_str(absl::StrCat(value));
  }

  template <typename Duration>
  CLI::Option* Time(std::string_view name, Duration& value, absl::Duration least,
                    absl::Duration most, const std::string& help) {
    const auto parse = [&value, least, most](const std::string& text) {
      absl::Duration time;
      if (!ParseTime(text, time) || time < least || time > most) {
        return absl::InvalidArgumentError(
            absl::StrCat("expected a time in ms, s, m, h or d, from ", least, " to ", most));
      }
      value = std::chrono::duration_cast<Duration>(absl::ToChronoMicroseconds(time));
      return absl::OkStatus();
    };
    return Parsed(name, "TIME", parse, help)
        ->default_str(absl::FormatDuration(absl::FromChrono(value)));
  }

  // `names` are those of the enum's values, in order.
  template <typename Enum>
  CLI::Option* Choice(std::string_view name, Enum& value, const std::vector<std::string>& names,
                      const std::string& help) {
    const auto parse = [&value, names](const std::string& text) {
      const auto found = std::ranges::find(names, absl::AsciiStrToLower(text));
      if (found == names.end())
        return absl::InvalidArgumentError("expected one of " + absl::StrJoin(names, ", "));
      value = static_cast<Enum>(found - names.begin());
      return absl::OkStatus();
    };
    return Parsed(name, absl::StrJoin(names, "|"), parse, help)
        ->default_str(names[static_cast<size_t>(value)]);
  }

  template <typename HostPort>
  CLI::Option* Address(std::string_view name, HostPort& value, const std::string& help) {
    const auto parse = [&value](const std::string& text) {
      const absl::StatusOr<HostPort> address = HostPort::Parse(text);
      if (address.ok()) value = *address;
      return address.status();
    };
    return Parsed(name, "HOST:PORT", parse, help)->default_str(value.ToString());
  }

 private:
  static CLI::Option* Named(std::string_view name, CLI::Option* option) {
    return option->envname(
        absl::StrCat("ARBITER_", absl::AsciiStrToUpper(absl::StrReplaceAll(name, {{"-", "_"}}))));
  }

  CLI::App& app_;
};

// Runs a subcommand once its flags are parsed.
using Runner = std::function<Exit()>;

class Subcommands {
 public:
  void Add(CLI::App& parent, const std::string& name, const std::function<Runner(Flags&)>& declare,
           const std::string& help) {
    Flags flags(parent.add_subcommand(name, help));
    all_.emplace_back(&flags.app(), declare(flags));
  }

  // Parses the arguments and the environment, runs the subcommand that they name, and returns the
  // program's exit code.
  int Run(CLI::App& app, int argc, char** argv) const;

 private:
  std::vector<std::pair<const CLI::App*, Runner>> all_;
};

}  // namespace arbiter::cli

#endif  // ARBITER_CLI_DESIGNER_FLAGS_H_
