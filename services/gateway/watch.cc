#include "services/gateway/watch.h"

#include <array>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "services/store/records.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kMessageBytes = size_t{1} << 20U;

Update Encoded(const v1::WatchResponse& message) {
  return {std::make_shared<const std::string>(message.SerializeAsString()), message.world(),
          !message.cursor().empty()};
}

// Deals the items at the place that `list` gives into copies of the rest. The last gets the cursor.
template <typename List>
std::vector<Update> CutAt(v1::WatchResponse message, List list) {
  if (message.ByteSizeLong() < kMessageBytes) return {Encoded(message)};
  auto items = std::exchange(list(message), {});
  const std::string cursor = std::exchange(*message.mutable_cursor(), {});
  std::vector<Update> updates;
  size_t bytes = 0;
  for (auto& item : items) {
    if (bytes >= kMessageBytes) {
      updates.push_back(Encoded(message));
      list(message).Clear();
      bytes = 0;
    }
    bytes += item.ByteSizeLong();
    list(message).Add(std::move(item));
  }
  message.set_cursor(cursor);
  updates.push_back(Encoded(message));
  return updates;
}

// An encoded message can be given more fields by appending them.
void AppendEvent(std::string_view event, std::string& message) {
  constexpr uint8_t kHasLength = 2;
  std::array<uint8_t, 6> head = {v1::WatchResponse::kEventsFieldNumber << 3 | kHasLength};
  uint8_t* end =
      google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(event.size(), &head[1]);
  message.append(reinterpret_cast<const char*>(head.data()), end - head.data()).append(event);
}

}  // namespace

v1::WatchResponse Update::Decode() const {
  v1::WatchResponse message;
  std::ignore = message.ParseFromString(*bytes);
  return message;
}

void Deliver(const std::weak_ptr<Watch>& weak, const std::vector<Update>& updates) {
  for (const Update& update : updates) {
    if (const std::shared_ptr<Watch> watch = weak.lock()) watch->deliver(update);
  }
}

void EndWatch(std::weak_ptr<Watch>& weak, const absl::Status& status) {
  if (const std::shared_ptr<Watch> watch = std::exchange(weak, {}).lock()) watch->end(status);
}

void ReleaseWorld(std::weak_ptr<Watch>& weak) {
  const std::shared_ptr<Watch> watch = std::exchange(weak, {}).lock();
  if (watch != nullptr && --watch->worlds_left == 0) watch->end(absl::OkStatus());
}

bool Deletes(const v1::JournalRecord& record) {
  return !record.events().empty() && record.events().rbegin()->has_world_deleted();
}

std::vector<Update> Cut(v1::WatchResponse whole) {
  if (whole.has_snapshot())
    return CutAt(std::move(whole), [](v1::WatchResponse& message) -> auto& {
      return *message.mutable_snapshot()->mutable_entities();
    });
  return CutAt(std::move(whole),
               [](v1::WatchResponse& message) -> auto& { return *message.mutable_events(); });
}

std::vector<Update> UpdatesOf(const std::string& world, const RecordOutline& record) {
  v1::WatchResponse rest;
  rest.set_world(world);
  rest.set_time_us(record.rest.time_us());
  std::vector<Update> updates;
  std::string message;
  const auto finish = [&] {
    message += rest.SerializeAsString();
    updates.push_back({std::make_shared<const std::string>(std::exchange(message, {})), world,
                       !rest.cursor().empty()});
  };
  for (const std::string_view event : record.events) {
    if (message.size() >= kMessageBytes) finish();
    AppendEvent(event, message);
  }
  rest.set_cursor(store::FromRecord(record.rest.version()).ToString());
  finish();
  return updates;
}

std::vector<Update> UpdatesOf(v1::Snapshot snapshot, v1::Snapshot::Cause cause,
                              const store::Version& version) {
  v1::WatchResponse whole;
  whole.set_world(snapshot.world().id());
  whole.set_cursor(version.ToString());
  whole.set_time_us(snapshot.world().time_us());
  snapshot.set_cause(cause);
  *whole.mutable_snapshot() = std::move(snapshot);
  return Cut(std::move(whole));
}

}  // namespace arbiter::gateway
