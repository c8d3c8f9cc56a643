// The messages of a watch. Each is put together from chunks, and a chunk is encoded once in each
// form that is needed, however many watchers get it.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_UPDATE_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_UPDATE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arbiter/v1/service.pb.h"
#include "arbiter/v1/service.writer.h"
#include "boost/smart_ptr/local_shared_ptr.hpp"

namespace arbiter::gateway {

// Some of the fields of a WatchResponse.
class Chunk {
 public:
  explicit Chunk(std::string bytes) : bytes_(std::move(bytes)) {}

  const std::string& bytes() const { return bytes_; }
  // The chunk as a JSON object.
  const std::string& json() const;

 private:
  std::string bytes_;
  mutable std::string json_;
};

// Its count is not atomic, since each event is counted for each watcher. To pass one to another
// thread, convert it to a `boost::shared_ptr`.
using SharedChunk = boost::local_shared_ptr<const Chunk>;

SharedChunk ChunkOf(const v1::Event& event);
// A message's world and time, and perhaps a page of a snapshot. `entities` is an encoding of
// the field Snapshot.entities.
SharedChunk HeadOf(const std::string& world, int64_t time_us);
SharedChunk HeadOf(const std::string& world, int64_t time_us, const v1::Snapshot& snapshot,
                   std::string_view entities);

struct Update {
  SharedChunk head;
  std::vector<SharedChunk> events;
  std::string cursor;  // Empty unless this is the last message of its commit or snapshot.

  size_t size() const;  // In bytes, roughly.
  void Write(const Writer<v1::WatchResponse>& out) const;
  std::string Bytes() const;
  void AppendJson(std::string& out) const;
  v1::WatchResponse Decode() const;
};

// These split a commit into messages small enough for any gRPC client.
std::vector<Update> UpdatesOf(Update whole);
// `events` is the encoding of the field WatchResponse.events.
std::vector<Update> UpdatesOfEncoded(SharedChunk head, std::string events, std::string cursor);

// For a watcher that missed its world's deletion.
Update DeletionOf(const std::string& world, std::string cursor);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_UPDATE_H_
