#include "services/gateway/watch/move_json.h"

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace arbiter::gateway {
namespace {

bool NeedsNoEscapes(std::string_view text) {
  return absl::c_all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || std::string_view(" #-./:@_").find(c) != std::string_view::npos;
  });
}

}  // namespace

std::optional<std::string> MoveToJson(const v1::WatchResponse& message) {
  if (message.events_size() != 1 || !message.world().empty()) return std::nullopt;
  const v1::Event& event = message.events(0);
  if (!event.has_moved() || !NeedsNoEscapes(event.request_id()) || !NeedsNoEscapes(event.entity()))
    return std::nullopt;

  constexpr size_t kUsualBytes = 256;
  std::string json;
  json.reserve(kUsualBytes);
  json += R"({"events":[{)";
  const auto add_text = [&](std::string_view name, const absl::AlphaNum& text) {
    if (text.size() > 0) absl::StrAppend(&json, "\"", name, R"(":")", text, "\",");
  };
  if (event.time_us() != 0) add_text("timeUs", event.time_us());
  add_text("requestId", event.request_id());
  add_text("entity", event.entity());
  if (event.audience() != v1::AUDIENCE_UNSPECIFIED)
    add_text("audience", v1::Audience_Name(event.audience()));

  json += R"("moved":{)";
  std::string_view separator;
  const auto add_coordinate = [&](std::string_view name, double value) {
    if (std::bit_cast<uint64_t>(value) == 0) return;
    std::array<char, 32> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    absl::StrAppend(&json, std::exchange(separator, ","), name,
                    std::string_view(digits.data(), end));
  };
  add_coordinate(R"("x":)", event.moved().x());
  add_coordinate(R"("y":)", event.moved().y());
  add_coordinate(R"("z":)", event.moved().z());
  json += "}}]}";
  return json;
}

}  // namespace arbiter::gateway
