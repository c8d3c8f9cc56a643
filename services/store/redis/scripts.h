// The Lua that runs inside Redis.
//
// A script that fails midway keeps its earlier writes, so each checks before it writes, and makes
// first the one write that can fail. The `#!lua` line has Redis refuse the whole script when it is
// out of memory. Times in microseconds pass through as text, since Lua prints numbers with 14
// digits.

#ifndef ARBITER_SERVICES_STORE_REDIS_SCRIPTS_H_
#define ARBITER_SERVICES_STORE_REDIS_SCRIPTS_H_

#include <string_view>

namespace arbiter::store {

// A script that makes an acknowledged write starts with this. Its first key is a mark, and its
// first argument is the ID that the mark should have, or "" if that is not known. It returns 0 if
// it wrote nothing, and otherwise `count_write()`. loss_detector.h says what marks are for.
inline constexpr std::string_view kMarkedScriptHead = R"lua(
if ARGV[1] ~= '' and redis.call('HGET', KEYS[1], 'id') ~= ARGV[1] then
  return redis.error_reply('EMPTIED the mark has gone')
end
local function count_write() return redis.call('HINCRBY', KEYS[1], 'writes', 1) end
)lua";

// KEYS: a mark. ARGV: its ID or "", and an ID to give it if it has none. It always writes, so that
// a wait for it covers the count that it returns.
inline constexpr std::string_view kSecureMarkScriptBody = R"lua(
redis.call('HSETNX', KEYS[1], 'id', ARGV[2])
redis.call('HINCRBY', KEYS[1], 'writes', 0)
return redis.call('HMGET', KEYS[1], 'id', 'writes')
)lua";

// KEYS: meta. ARGV: the format and the number of partitions.
inline constexpr std::string_view kMetaScript = R"lua(#!lua flags=allow-oom
return redis.call('HSETNX', KEYS[1], 'format', ARGV[1]) +
  redis.call('HSETNX', KEYS[1], 'partitions', ARGV[2])
)lua";

// KEYS: the count of replicas. ARGV: how many are online; the server's replication ID; that of the
// primary that it has replaced, or ""; the fewest to wait for after a failover; and how many
// seconds a replica may be away. Returns how many replicas to wait for.
//
// The count falls in two cases: when a replica is promoted, and when one has been away for long
// while another remains, since providers replace a replica by adding the new one first.
inline constexpr std::string_view kReplicasScript = R"lua(#!lua flags=allow-oom
local online, id, replaced_id = tonumber(ARGV[1]), ARGV[2], ARGV[3]
local fewest, longest_absence = tonumber(ARGV[4]), tonumber(ARGV[5])
local stored = redis.call('HMGET', KEYS[1], 'count', 'id', 'short_since')
if not stored[1] and online == 0 then return 0 end

local count, short_since = tonumber(stored[1]) or 0, tonumber(stored[3]) or 0
if stored[2] == replaced_id and stored[2] ~= id then
  count, short_since = math.max(count - 1, fewest), 0
end
local now = tonumber(redis.call('TIME')[1])
if online >= count or (online > 0 and short_since > 0 and now - short_since > longest_absence) then
  count, short_since = online, 0
elseif online == 0 then
  short_since = 0
elseif short_since == 0 then
  short_since = now
end

if count ~= tonumber(stored[1]) or id ~= stored[2] or short_since ~= tonumber(stored[3]) then
  redis.call('HSET', KEYS[1], 'count', count, 'id', id, 'short_since', short_since)
end
return count
)lua";

// KEYS: a mark; the world, its journal and its history; and its partition's due, all and moving
// worlds.
// ARGV: the mark's ID; as named below; then so many fields and values to set; then fields to
// delete.
inline constexpr std::string_view kCommitScriptBody = R"lua(
local world, journal, history, due_worlds, all_worlds, moving_worlds = unpack(KEYS, 2)
local id, kind, expected, version, sequence, record, oldest_kept, retention_ms, due, channel, recorded,
  moving, set_count = unpack(ARGV, 2, 14)

local stored = redis.call('HGET', world, 'version')
if (stored or '') ~= expected then return 0 end

if not stored then redis.call('UNLINK', journal) end
redis.call('XADD', journal, 'MINID', oldest_kept, sequence .. '-0', 'r', record)
redis.call('PEXPIRE', journal, retention_ms)

if kind == 'delete' then
  redis.call('UNLINK', world, history)
  redis.call('HSET', world, 'version', version)
  redis.call('PEXPIRE', world, retention_ms)
  redis.call('ZREM', all_worlds, id)
else
  -- unpack fails at 8,000 items.
  local function in_pieces(command, first, last)
    for at = first, last, 4000 do
      redis.call(command, world, unpack(ARGV, at, math.min(at + 3999, last)))
    end
  end
  local last_set = 14 + 2 * tonumber(set_count)
  in_pieces('HSET', 15, last_set)
  in_pieces('HDEL', last_set + 1, #ARGV)
  if kind ~= 'update' then redis.call('PERSIST', world) end
  if kind == 'create' then redis.call('ZADD', all_worlds, 0, id) end
  if recorded ~= '' then redis.call('XADD', history, sequence .. '-0', 'r', record) end
end

if due == '' then redis.call('ZREM', due_worlds, id) else redis.call('ZADD', due_worlds, due, id) end
if moving ~= '' then redis.call(moving, moving_worlds, id) end
redis.call('SPUBLISH', channel, record)
return count_write()
)lua";

// KEYS: a mark and the world. ARGV: the mark's ID and the world's version. A wait for its write
// covers every earlier one.
inline constexpr std::string_view kSecureScriptBody = R"lua(
if redis.call('HGET', KEYS[2], 'version') ~= ARGV[2] then return 0 end
return count_write()
)lua";

// KEYS: a mark, the pack, the names and the publications. ARGV: the mark's ID; as named below.
inline constexpr std::string_view kPublishScriptBody = R"lua(
local pack, names, publications = unpack(KEYS, 2)
local id, name, record, time = unpack(ARGV, 2)
redis.call('SET', pack, record)
if name ~= '' then redis.call('HSET', names, name, id) end
redis.call('ZADD', publications, time, id .. ' ' .. name)
return count_write()
)lua";

// KEYS: the members and the leases. ARGV: this resolver, its lifetime in ms, the number of
// partitions.
//
// A lease lasts as long as its holder is a member. Only the holder gives a live lease away, so it
// always knows first. Leases must renew when Redis is full, or nothing could be read or deleted.
inline constexpr std::string_view kLeaseScript = R"lua(#!lua flags=allow-oom
local members_key, leases_key = unpack(KEYS)
local me, lifetime_ms, partitions = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local time = redis.call('TIME')
local now_ms = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', members_key, now_ms + lifetime_ms, me)
redis.call('ZREMRANGEBYSCORE', members_key, '-inf', now_ms)

local members, load = redis.call('ZRANGE', members_key, 0, -1), {}
for _, member in ipairs(members) do load[member] = 0 end

local stored, holders = redis.call('HGETALL', leases_key), {}
for at = 1, #stored, 2 do
  local holder = stored[at + 1]
  if load[holder] then
    holders[stored[at] + 1] = holder
    load[holder] = load[holder] + 1
  end
end

for partition = 1, partitions do
  local holder = holders[partition]
  if #members > 0 and (not holder or holder == me) then
    local lightest = members[1]
    for _, member in ipairs(members) do
      if load[member] < load[lightest] then lightest = member end
    end
    if not holder or load[me] > load[lightest] + 1 then
      if holder then load[me] = load[me] - 1 end
      holder, load[lightest] = lightest, load[lightest] + 1
      redis.call('HSET', leases_key, partition - 1, holder)
    end
  end
  holders[partition] = holder or ''
end
return holders
)lua";

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_REDIS_SCRIPTS_H_
