#include "services/store/redis/redis_reply.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "hiredis/hiredis.h"

namespace arbiter::store {
namespace {

constexpr std::string_view kRedisError = "arbiter/redis_error";

Reply Convert(const redisReply& raw) {
  switch (raw.type) {
    case REDIS_REPLY_NIL:
      return {};
    case REDIS_REPLY_INTEGER:
    case REDIS_REPLY_BOOL:
      return {.kind = Reply::Kind::kInteger, .integer = raw.integer};
    case REDIS_REPLY_ARRAY:
    case REDIS_REPLY_MAP:
    case REDIS_REPLY_SET:
    case REDIS_REPLY_PUSH: {
      Reply list{.kind = raw.type == REDIS_REPLY_PUSH ? Reply::Kind::kPush : Reply::Kind::kList};
      list.items.reserve(raw.elements);
      for (const redisReply* element : absl::MakeSpan(raw.element, raw.elements)) {
        list.items.push_back(Convert(*element));
      }
      return list;
    }
    default:
      return {.kind = raw.type == REDIS_REPLY_ERROR ? Reply::Kind::kError : Reply::Kind::kText,
              .text = {raw.str, raw.len}};
  }
}

}  // namespace

// hiredis would call sprintf for each argument, and a batch of commits has thousands.
std::string Encode(absl::Span<const std::string_view> command) {
  std::string bytes = absl::StrCat("*", command.size(), "\r\n");
  for (const std::string_view argument : command)
    absl::StrAppend(&bytes, "$", argument.size(), "\r\n", argument, "\r\n");
  return bytes;
}

struct ReplyReader::Hiredis {
  std::unique_ptr<redisReader, decltype(&redisReaderFree)> reader{redisReaderCreate(),
                                                                  redisReaderFree};
};

ReplyReader::ReplyReader() : hiredis_(std::make_unique<Hiredis>()) {}
ReplyReader::~ReplyReader() = default;

void ReplyReader::Feed(std::string_view bytes) {
  redisReaderFeed(hiredis_->reader.get(), bytes.data(), bytes.size());
}

absl::StatusOr<std::optional<Reply>> ReplyReader::Next() {
  void* raw = nullptr;
  if (redisReaderGetReply(hiredis_->reader.get(), &raw) != REDIS_OK)
    return absl::UnavailableError("it does not speak Redis' protocol");
  if (raw == nullptr) return std::nullopt;
  Reply reply = Convert(*static_cast<redisReply*>(raw));
  freeReplyObject(raw);
  return reply;
}

// Each entry is its ID and a list of fields and values.
std::vector<std::string> ToRecords(Reply& entries) {
  std::vector<std::string> records;
  records.reserve(entries.items.size());
  for (Reply& entry : entries.items)
    records.push_back(std::move(entry.items.at(1).items.at(1).text));
  return records;
}

absl::StatusOr<Reply> ToResult(Reply reply) {
  if (reply.kind != Reply::Kind::kError) return reply;
  absl::Status error = absl::UnavailableError(absl::StrCat("Redis says: ", reply.text));
  error.SetPayload(kRedisError, absl::Cord(reply.text));
  return error;
}

std::optional<std::string> RedisError(const absl::Status& status) {
  const std::optional<absl::Cord> message = status.GetPayload(kRedisError);
  return message ? std::optional(std::string(*message)) : std::nullopt;
}

bool IsRedisError(const absl::Status& status, std::string_view code) {
  const std::optional<std::string> message = RedisError(status);
  return message && message->starts_with(code);
}

}  // namespace arbiter::store
