// Redis' protocol: commands as bytes, and replies as values. hiredis does the work, though its own
// asynchronous API is not used, since that knows neither sharded pub/sub nor Cluster.

#ifndef ARBITER_SERVICES_STORE_REDIS_REDIS_REPLY_H_
#define ARBITER_SERVICES_STORE_REDIS_REDIS_REPLY_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"

namespace arbiter::store {

// A map is flattened into `items`, as key, value, key, value.
struct Reply {
  enum class Kind : uint8_t { kNil, kInteger, kText, kList, kPush, kError };

  Kind kind = Kind::kNil;
  int64_t integer = 0;
  std::string text;
  std::vector<Reply> items;
};

std::string Encode(absl::Span<const std::string_view> command);

class ReplyReader {
 public:
  ReplyReader();
  ~ReplyReader();

  void Feed(std::string_view bytes);
  // Returns nullopt until a whole reply has been fed. Fails if the bytes are not Redis' protocol.
  absl::StatusOr<std::optional<Reply>> Next();

 private:
  struct Hiredis;
  std::unique_ptr<Hiredis> hiredis_;
};

// The value of each entry of a stream, from the reply to XRANGE.
std::vector<std::string> ToRecords(Reply& entries);

// An error from Redis becomes UNAVAILABLE.
absl::StatusOr<Reply> ToResult(Reply reply);
// Redis' own error text, if `status` came from a Redis error.
std::optional<std::string> RedisError(const absl::Status& status);
// Whether `status` is the Redis error that starts with `code`, such as NOSCRIPT.
bool IsRedisError(const absl::Status& status, std::string_view code);

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_REDIS_REPLY_H_
