#include "tests/harness/redis_server.h"

#include "absl/log/check.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "hiredis/hiredis.h"
#include "services/runtime/posix/loopback.h"

namespace arbiter::test {
namespace {

// Gives the commands that would make every key but the leases and a jam: one to a line, with tabs
// between the words, and C's escapes.
constexpr std::string_view kDumpScript = R"lua(
local lines = {}
local function escape(byte) return string.format('\\%03o', byte:byte()) end
local function add(...)
  local words = {}
  for i, word in ipairs({...}) do words[i] = word:gsub('[%c\\\128-\255]', escape) end
  table.insert(lines, table.concat(words, '\t') .. '\n')
end
local keys = redis.call('KEYS', '*')
table.sort(keys)
for _, key in ipairs(keys) do
  local kind = redis.call('TYPE', key).ok
  if key:find('{leases}', 1, true) or key:find(':world:jammed$') then
  elseif kind == 'string' then
    add('SET', key, redis.call('GET', key))
  elseif kind == 'stream' then
    for _, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do
      add('XADD', key, entry[1], unpack(entry[2]))
    end
  elseif kind == 'hash' then
    local all = redis.call('HGETALL', key)
    for i = 1, #all, 2 do add('HSET', key, all[i], all[i + 1]) end
  elseif kind == 'set' then
    for _, member in ipairs(redis.call('SMEMBERS', key)) do add('SADD', key, member) end
  else
    local all = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    for i = 1, #all, 2 do add('ZADD', key, all[i + 1], all[i]) end
  end
end
return table.concat(lines)
)lua";

std::string TextOf(const redisReply* reply) {
  if (reply->type == REDIS_REPLY_INTEGER) return absl::StrCat(reply->integer);
  if (reply->type != REDIS_REPLY_ARRAY)
    return reply->len == 0 ? "" : std::string(reply->str, reply->len);
  return absl::StrJoin(absl::MakeSpan(reply->element, reply->elements), " ",
                       [](std::string* out, const redisReply* item) { *out += TextOf(item); });
}

}  // namespace

RedisServer::RedisServer(std::vector<std::string> flags, std::string program)
    : flags_(std::move(flags)), program_(std::move(program)), port_(*FindFreePort()) {
  WriteFile(folder_ / "redis.conf", "");  // Sentinels keep their state there.
  Start();
}

std::string RedisServer::url() const { return absl::StrCat("redis://127.0.0.1:", port_); }

void RedisServer::Start() {
  std::vector<std::string> command = {
      program_,        "redis.conf", "--bind", "127.0.0.1", "--port",     absl::StrCat(port_),
      "--appendonly",  "yes",        "--save", "",          "--loglevel", "warning",
      "--appendfsync", "always"};
  command.insert(command.end(), flags_.begin(), flags_.end());
  process_ = std::make_unique<Process>(command, folder_);
  CHECK(Eventually([&] { return Command({"PING"}) == "PONG"; })) << process_->output();
}

void RedisServer::Kill() { process_->Stop(SIGKILL); }

// Redis refuses while it is still making a copy for a replica.
void RedisServer::Save() const {
  CHECK(Eventually([&] { return Command({"SAVE"}) == "OK"; }));
}

void RedisServer::Follow(const RedisServer& primary) const {
  CHECK_EQ(primary.Command({"CONFIG", "SET", "repl-diskless-sync-delay", "0"}), "OK");
  CHECK(Command({"REPLICAOF", "127.0.0.1", absl::StrCat(primary.port())}).starts_with("OK"));
  CHECK(Eventually([&] {
    return absl::StrContains(Command({"INFO", "replication"}), "master_link_status:up") &&
           absl::StrContains(primary.Command({"INFO", "replication"}),
                             absl::StrCat("port=", port_, ",state=online"));
  }));
}

// The primary has no such user, so it turns each new link away.
void RedisServer::CutLink() const {
  CHECK_EQ(Command({"CONFIG", "SET", "masteruser", "nobody", "masterauth", "wrong"}), "OK");
  CHECK_EQ(Command({"CLIENT", "KILL", "TYPE", "master"}), "1");
}

void RedisServer::MendLink() const {
  CHECK_EQ(Command({"CONFIG", "SET", "masteruser", "", "masterauth", ""}), "OK");
}

std::string RedisServer::Command(const std::vector<std::string>& command) const {
  const std::unique_ptr<redisContext, decltype(&redisFree)> context(
      redisConnect("127.0.0.1", port_), redisFree);
  std::vector<const char*> starts;
  std::vector<size_t> sizes;
  for (const std::string& argument : command) {
    starts.push_back(argument.data());
    sizes.push_back(argument.size());
  }
  const std::unique_ptr<void, decltype(&freeReplyObject)> reply(
      context->err != 0 ? nullptr
                        : redisCommandArgv(context.get(), static_cast<int>(command.size()),
                                           starts.data(), sizes.data()),
      freeReplyObject);
  return reply == nullptr ? "no answer" : TextOf(static_cast<const redisReply*>(reply.get()));
}

std::string RedisServer::Dump() const { return Command({"EVAL", std::string(kDumpScript), "0"}); }

void RedisServer::Restore(std::string_view dump) const {
  for (const std::string_view line : absl::StrSplit(dump, '\n', absl::SkipEmpty())) {
    std::vector<std::string> command;
    for (const std::string_view word : absl::StrSplit(line, '\t'))
      CHECK(absl::CUnescape(word, &command.emplace_back()));
    const std::string reply = Command(command);
    CHECK(reply == "OK" || reply.find_first_not_of("0123456789-") == std::string::npos)
        << line << ": " << reply;
  }
}

}  // namespace arbiter::test
