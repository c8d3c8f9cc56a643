#include "services/gateway/watch/update.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "arbiter/v1/service.writer.h"
#include "protos/writer/frames.h"
#include "services/runtime/json.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kMessageBytes = size_t{1} << 20U;

Update Encoded(const v1::WatchResponse& rest, std::vector<SharedChunk> events = {}) {
  return {std::move(events), std::make_shared<const Chunk>(rest.SerializeAsString()), rest.world(),
          !rest.cursor().empty()};
}

// Moves entities from `rest` into `updates` while they fill whole messages. The others stay.
void SplitEntities(v1::WatchResponse& rest, std::vector<Update>& updates) {
  auto& dealt = *rest.mutable_snapshot()->mutable_entities();
  size_t bytes = 0;
  for (v1::Entity& entity : std::exchange(dealt, {})) {
    if (bytes >= kMessageBytes) {
      updates.push_back(Encoded(rest));
      dealt.Clear();
      bytes = 0;
    }
    bytes += entity.ByteSizeLong();
    dealt.Add(std::move(entity));
  }
}

}  // namespace

const std::string& Chunk::json() const {
  // The bytes were encoded here or by a resolver, and contain no `Any`.
  if (v1::WatchResponse message; json_.empty() && message.ParseFromString(bytes_))
    json_ = ToJson(std::move(message)).value_or("");
  return json_;
}

SharedChunk ChunkOf(const v1::Event& event) {
  return std::make_shared<const Chunk>(
      Encode<v1::WatchResponse>([&](const auto& out) { out.add_events().Merge(event); }));
}

std::string Update::Bytes() const {
  std::string bytes = rest->bytes();
  for (const SharedChunk& chunk : events) bytes += chunk->bytes();
  return bytes;
}

// `rest` always has a field, so another can follow a comma.
std::string Update::Json() const {
  if (events.empty()) return rest->json();
  const auto add_items = [](std::string* out, const SharedChunk& chunk) {
    *out += absl::StripSuffix(absl::StripPrefix(chunk->json(), R"({"events":[)"), "]}");
  };
  return absl::StrCat(absl::StripSuffix(rest->json(), "}"), R"(,"events":[)",
                      absl::StrJoin(events, ",", add_items), "]}");
}

v1::WatchResponse Update::Decode() const {
  v1::WatchResponse message;
  std::ignore = message.ParseFromString(Bytes());
  return message;
}

std::vector<Update> UpdatesOf(v1::WatchResponse rest, std::vector<SharedChunk> events) {
  std::string cursor = std::exchange(*rest.mutable_cursor(), {});
  std::vector<Update> updates;
  if (rest.has_snapshot()) SplitEntities(rest, updates);
  auto first = events.begin();
  size_t bytes = 0;
  for (auto next = first; next != events.end(); ++next) {
    if (bytes >= kMessageBytes) {
      updates.push_back(Encoded(rest, {std::exchange(first, next), next}));
      bytes = 0;
    }
    bytes += (*next)->bytes().size();
  }
  events.erase(events.begin(), first);
  rest.set_cursor(std::move(cursor));
  updates.push_back(Encoded(rest, std::move(events)));
  return updates;
}

std::vector<Update> UpdatesOfEncoded(v1::WatchResponse rest, std::string events) {
  std::vector<SharedChunk> chunks;
  std::string_view left = events;
  while (left.size() > kMessageBytes) {
    const std::string_view start = left;
    while (start.size() - left.size() < kMessageBytes && TakeFrame(left)) {
    }
    if (left.size() == start.size()) break;
    chunks.push_back(
        std::make_shared<const Chunk>(std::string(start.substr(0, start.size() - left.size()))));
  }
  events.erase(0, events.size() - left.size());
  if (!events.empty()) chunks.push_back(std::make_shared<const Chunk>(std::move(events)));
  return UpdatesOf(std::move(rest), std::move(chunks));
}

}  // namespace arbiter::gateway
