#include "bench/script_baseline.h"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "bench/work.h"
#include "hiredis/hiredis.h"
#include "tests/harness/redis_server.h"

namespace arbiter::bench {
namespace {

constexpr size_t kConnections = 32;
constexpr size_t kDepth = 32;
constexpr size_t kWorlds = 64;

// KEYS: the request, the attacker, the target and the world's events.
constexpr std::string_view kScript = R"lua(
local earlier = redis.call('GET', KEYS[1])
if earlier then return earlier end
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local attacker = redis.call('HMGET', KEYS[2], 'stunned', 'ready', 'mana', 'power')
local target = redis.call('HMGET', KEYS[3], 'health', 'armor')
local outcome = 'accepted'
if attacker[1] == '1' then outcome = 'blocked'
elseif tonumber(attacker[2]) > now then outcome = 'cooldown'
elseif tonumber(attacker[3]) < 10 then outcome = 'cost'
else
  local damage = attacker[4] * 100 / (100 + target[2])
  redis.call('HSET', KEYS[2], 'mana', attacker[3] - 10, 'ready', now + 1)
  redis.call('HSET', KEYS[3], 'health', target[1] - damage)
  local event = cjson.encode({request = KEYS[1], cue = 'Cue.Hit', source = KEYS[2], target = KEYS[3], damage = damage})
  redis.call('XADD', KEYS[4], 'MAXLEN', '~', 1000, '*', 'e', event)
  redis.call('PUBLISH', KEYS[4], event)
end
redis.call('SET', KEYS[1], outcome, 'EX', 30)
return outcome
)lua";

constexpr std::string_view kSetUp = R"lua(
for world = 0, 63 do
  for entity = 0, 63 do
    redis.call('HSET', 'w' .. world .. ':e' .. entity, 'stunned', 0, 'ready', 0, 'mana', 1e12, 'health', 1e12, 'power', 60, 'armor', 25)
  end
end
)lua";

using Connection = std::unique_ptr<redisContext, decltype(&redisFree)>;

void SendCasts(redisContext& connection, const std::string& hash, size_t batch) {
  const int world = static_cast<int>(batch % kWorlds);
  for (int i = 0; std::cmp_less(i, kDepth); ++i) {
    redisAppendCommand(&connection, "EVALSHA %s 4 r:%d:%d w%d:e%d w%d:e%d w%d:events", hash.c_str(),
                       static_cast<int>(batch), i, world, i, world, 32 + i, world);
  }
  for (int done = 0; done == 0;) CHECK_EQ(redisBufferWrite(&connection, &done), REDIS_OK);
}

void ReadOutcomes(redisContext& connection) {
  for (size_t i = 0; i < kDepth; ++i) {
    void* reply = nullptr;
    CHECK_EQ(redisGetReply(&connection, &reply), REDIS_OK);
    CHECK_STREQ(static_cast<redisReply*>(reply)->str, "accepted");
    freeReplyObject(reply);
  }
}

}  // namespace

ScriptResult RunScript(double seconds, Syncing syncing) {
  const test::RedisServer redis(RedisFlagsFor(syncing));
  redis.Command({"EVAL", std::string(kSetUp), "0"});
  const std::string hash = redis.Command({"SCRIPT", "LOAD", std::string(kScript)});
  std::vector<Connection> connections;
  while (connections.size() < kConnections)
    connections.emplace_back(redisConnect("127.0.0.1", redis.port()), redisFree);

  const double cpu_before = CpuSecondsOf(redis);
  const Stopwatch stopwatch;
  size_t batches = 0;
  for (; stopwatch.seconds() < seconds || batches % kWorlds != 0; ++batches) {
    redisContext& connection = *connections[batches % kConnections];
    if (batches >= kConnections) ReadOutcomes(connection);
    SendCasts(connection, hash, batches);
  }
  for (const Connection& connection : connections) ReadOutcomes(*connection);
  const double rate = static_cast<double>(batches * kDepth) / stopwatch.seconds();
  const double rounds = static_cast<double>(batches) / kWorlds;
  CHECK_EQ(std::stod(redis.Command({"HGET", "w0:e0", "mana"})), kFull - rounds * kManaCost);
  CHECK_EQ(std::stod(redis.Command({"HGET", "w0:e32", "health"})), kFull - rounds * kDamage);
  return {rate, (CpuSecondsOf(redis) - cpu_before) / static_cast<double>(batches * kDepth)};
}

}  // namespace arbiter::bench
