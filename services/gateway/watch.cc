#include "services/gateway/watch.h"

#include <utility>

#include "services/store/records.h"

namespace arbiter::gateway {
namespace {

constexpr size_t kMessageBytes = size_t{1} << 20U;

// Moves `items` into copies of `blank`, at the place that `list` gives. The last copy gets the
// cursor.
template <typename Item, typename List>
std::vector<Update> Cut(const v1::WatchResponse& blank,
                        google::protobuf::RepeatedPtrField<Item>& items, List list,
                        const store::Version& version) {
  std::vector<Update> updates;
  auto message = std::make_shared<v1::WatchResponse>(blank);
  size_t bytes = 0;
  for (Item& item : items) {
    if (bytes >= kMessageBytes) {
      updates.push_back({std::exchange(message, std::make_shared<v1::WatchResponse>(blank)),
                         std::exchange(bytes, 0)});
    }
    bytes += item.ByteSizeLong();
    list(*message).Add(std::move(item));
  }
  message->set_cursor(version.ToString());
  bytes += message->cursor().size();
  updates.push_back({std::move(message), bytes});
  return updates;
}

}  // namespace

std::vector<Update> UpdatesOf(const std::string& world, v1::JournalRecord record) {
  v1::WatchResponse blank;
  blank.set_world(world);
  return Cut(
      blank, *record.mutable_events(),
      [](v1::WatchResponse& message) -> auto& { return *message.mutable_events(); },
      store::FromRecord(record.version()));
}

std::vector<Update> UpdatesOf(v1::Snapshot snapshot, v1::Snapshot::Cause cause,
                              const store::Version& version) {
  v1::WatchResponse blank;
  blank.set_world(snapshot.world().id());
  blank.mutable_snapshot()->set_cause(cause);
  *blank.mutable_snapshot()->mutable_world() = snapshot.world();
  return Cut(
      blank, *snapshot.mutable_entities(),
      [](v1::WatchResponse& message) -> auto& {
        return *message.mutable_snapshot()->mutable_entities();
      },
      version);
}

}  // namespace arbiter::gateway
