#include "services/runtime/log_line.h"

#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/wrappers.pb.h"
#include "utf8_validity.h"

namespace arbiter::logging {
namespace {

constexpr auto kLevelNames = std::to_array<std::string_view>({"debug", "info", "warning", "error"});
// Collectors split or drop very long lines.
constexpr size_t kMaxValueBytes = 2000;

std::string ToJson(double number) { return absl::StrFormat("%.15g", number); }

std::string ToJson(std::string_view text) {
  const std::string_view head = text.substr(0, kMaxValueBytes);
  google::protobuf::StringValue value;
  value.set_value(utf8_range::IsStructurallyValid(text)
                      ? std::string(head.substr(0, utf8_range::SpanStructurallyValid(head)))
                      : absl::CHexEscape(head));
  if (head.size() < text.size()) *value.mutable_value() += "...";
  std::string json;
  return google::protobuf::json::MessageToJsonString(value, &json).ok() ? json : R"("?")";
}

}  // namespace

std::string Line::ToString(Format format) const {
  const bool json = format == Format::kJson;
  const std::string when = absl::FormatTime("%Y-%m-%dT%H:%M:%E6SZ", time, absl::UTCTimeZone());
  const std::string_view level_name = kLevelNames[static_cast<size_t>(level)];
  std::string line =
      json ? absl::StrFormat(R"({"time":"%s","level":"%s","component":"%s","message":"%s")", when,
                             level_name, component, message)
           : absl::StrFormat("%s %s %s: %s", when, absl::AsciiStrToUpper(level_name), component,
                             message);
  for (const Field& field : fields) {
    const std::string value = std::visit([](auto any) { return ToJson(any); }, field.value);
    if (value == R"("")") continue;
    absl::StrAppend(&line, json ? ",\"" : " ", field.name, json ? "\":" : "=", value);
  }
  line += json ? "}\n" : "\n";
  return line;
}

}  // namespace arbiter::logging
