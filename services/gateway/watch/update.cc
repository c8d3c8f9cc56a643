#include "services/gateway/watch/update.h"

#include <optional>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "boost/smart_ptr/make_local_shared.hpp"
#include "protocol/compact_events.h"
#include "protos/writer/frames.h"
#include "services/gateway/watch/move_json.h"
#include "services/runtime/json.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kMessageBytes = size_t{1} << 20U;

template <typename Write>
SharedChunk Written(Write write) {
  return boost::make_local_shared<const Chunk>(Encode<v1::WatchResponse>(write));
}

}  // namespace

const std::string& Chunk::json() const {
  if (!json_.empty()) return json_;
  // The bytes were encoded here or by a resolver, and contain no `Any`.
  v1::WatchResponse message;
  if (!message.ParseFromString(bytes_)) return json_;
  // JSON would have a float's shortest digits, which as a double are another number.
  for (v1::Event& event : *message.mutable_events()) ExpandPosition(event);
  std::optional<std::string> move = MoveToJson(message);
  json_ = move ? *std::move(move) : ToJson(std::move(message)).value_or("");
  return json_;
}

SharedChunk ChunkOf(const v1::Event& event) {
  // Chunks are kept for a while, so each takes only the memory that it needs.
  thread_local Encoding scratch;
  Writer<v1::WatchResponse>(scratch).add_events().Merge(event);
  auto chunk = boost::make_local_shared<const Chunk>(std::string(scratch.bytes()));
  if (scratch.size() > kMessageBytes) scratch = {};
  scratch.Clear();
  return chunk;
}

SharedChunk HeadOf(const std::string& world, int64_t time_us) {
  return Written([&](const auto& out) {
    out.set_world(world);
    out.set_time_us(time_us);
  });
}

SharedChunk HeadOf(const std::string& world, int64_t time_us, const v1::Snapshot& snapshot,
                   std::string_view entities) {
  return Written([&](const auto& out) {
    out.set_world(world);
    out.set_time_us(time_us);
    const auto page = out.snapshot();
    page.Merge(snapshot);
    page.Merge(entities);
  });
}

size_t Update::size() const {
  size_t bytes = head->bytes().size() + cursor.size();
  for (const SharedChunk& chunk : events) bytes += chunk->bytes().size();
  return bytes;
}

void Update::Write(const Writer<v1::WatchResponse>& out) const {
  out.Merge(head->bytes());
  out.set_cursor(cursor);
  for (const SharedChunk& chunk : events) out.Merge(chunk->bytes());
}

std::string Update::Bytes() const {
  return Encode<v1::WatchResponse>([this](const auto& out) { Write(out); });
}

// The head always has a field, so another can follow a comma. A cursor needs no escapes.
void Update::AppendJson(std::string& out) const {
  out += absl::StripSuffix(head->json(), "}");
  if (!cursor.empty()) absl::StrAppend(&out, R"(,"cursor":")", cursor, "\"");
  std::string_view separator = R"(,"events":[)";
  for (const SharedChunk& chunk : events) {
    out += std::exchange(separator, ",");
    out += absl::StripSuffix(absl::StripPrefix(chunk->json(), R"({"events":[)"), "]}");
  }
  out += events.empty() ? "}" : "]}";
}

v1::WatchResponse Update::Decode() const {
  v1::WatchResponse message;
  std::ignore = message.ParseFromString(Bytes());
  return message;
}

std::vector<Update> UpdatesOf(Update whole) {
  std::vector<Update> updates;
  auto first = whole.events.begin();
  size_t bytes = 0;
  for (auto next = first; next != whole.events.end(); ++next) {
    if (bytes >= kMessageBytes) {
      updates.push_back({whole.head, {std::exchange(first, next), next}});
      bytes = 0;
    }
    bytes += (*next)->bytes().size();
  }
  whole.events.erase(whole.events.begin(), first);
  updates.push_back(std::move(whole));
  return updates;
}

std::vector<Update> UpdatesOfEncoded(SharedChunk head, std::string events, std::string cursor) {
  std::vector<SharedChunk> chunks;
  std::string_view left = events;
  while (left.size() > kMessageBytes) {
    const std::string_view start = left;
    while (start.size() - left.size() < kMessageBytes && TakeFrame(left)) {
    }
    if (left.size() == start.size()) break;
    chunks.push_back(boost::make_local_shared<const Chunk>(
        std::string(start.substr(0, start.size() - left.size()))));
  }
  events.erase(0, events.size() - left.size());
  if (!events.empty()) chunks.push_back(boost::make_local_shared<const Chunk>(std::move(events)));
  return UpdatesOf({std::move(head), std::move(chunks), std::move(cursor)});
}

Update DeletionOf(const std::string& world, std::string cursor) {
  v1::Event event;
  event.set_audience(v1::AUDIENCE_EVERYONE);
  event.mutable_world_deleted();
  return {HeadOf(world, 0), {ChunkOf(event)}, std::move(cursor)};
}

}  // namespace arbiter::gateway
