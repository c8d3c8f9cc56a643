// The messages of a watch. Each is put together from chunks, and a chunk is encoded once in each
// form that is needed, however many watchers get it.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_UPDATE_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_UPDATE_H_

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arbiter/v1/service.pb.h"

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

using SharedChunk = std::shared_ptr<const Chunk>;

SharedChunk ChunkOf(const v1::Event& event);

struct Update {
  std::vector<SharedChunk> events;
  SharedChunk rest;
  std::string world;
  bool is_last = true;  // Whether this is the last message of its commit or snapshot.

  std::string Bytes() const;
  std::string Json() const;
  v1::WatchResponse Decode() const;
};

// These split a commit or a snapshot into messages small enough for any gRPC client. `rest` has the
// world and the cursor, and any snapshot.
std::vector<Update> UpdatesOf(v1::WatchResponse rest, std::vector<SharedChunk> events = {});
// `events` is the encoding of the field WatchResponse.events.
std::vector<Update> UpdatesOfEncoded(v1::WatchResponse rest, std::string events);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_UPDATE_H_
