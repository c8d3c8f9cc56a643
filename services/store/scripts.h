// The Lua that runs inside Redis.
//
// A script that fails midway keeps its earlier writes, so each checks before it writes, and makes
// first the one write that can fail. The `#!lua` line has Redis refuse the whole script when it is
// out of memory. Times in microseconds pass through as text, since Lua prints numbers with 14
// digits.

#ifndef ARBITER_SERVICES_STORE_SCRIPTS_H_
#define ARBITER_SERVICES_STORE_SCRIPTS_H_

#include <string_view>

namespace arbiter::store {

// KEYS: the world, its journal and its history; and its partition's due, all and moving worlds.
// ARGV: as named below; then so many fields and values to set; then fields to delete.
inline constexpr std::string_view kCommitScriptBody = R"lua(
local world, journal, history, due_worlds, all_worlds, moving_worlds = unpack(KEYS)
local id, kind, expected, version, sequence, record, oldest_kept, retention_ms, due, channel, recorded,
  moving, set_count = unpack(ARGV, 1, 13)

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
  local last_set = 13 + 2 * tonumber(set_count)
  in_pieces('HSET', 14, last_set)
  in_pieces('HDEL', last_set + 1, #ARGV)
  if kind ~= 'update' then redis.call('PERSIST', world) end
  if kind == 'create' then redis.call('ZADD', all_worlds, 0, id) end
  if recorded ~= '' then redis.call('XADD', history, sequence .. '-0', 'r', record) end
end

if due == '' then redis.call('ZREM', due_worlds, id) else redis.call('ZADD', due_worlds, due, id) end
if moving ~= '' then redis.call(moving, moving_worlds, id) end
redis.call('SPUBLISH', channel, record)
return 1
)lua";

// KEYS: the world. ARGV: its version. The write changes nothing, but a wait for it covers every
// earlier one.
inline constexpr std::string_view kSecureScript = R"lua(#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], 'version') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'version', ARGV[1])
return 1
)lua";

// KEYS: the pack, the names and the publications. ARGV: as named below.
inline constexpr std::string_view kPublishScript = R"lua(#!lua
local pack, names, publications = unpack(KEYS)
local id, name, record, time = unpack(ARGV)
redis.call('SET', pack, record)
if name ~= '' then redis.call('HSET', names, name, id) end
redis.call('ZADD', publications, time, id .. ' ' .. name)
return 1
)lua";

// KEYS: the members and the leases. ARGV: this resolver, its lifetime in ms, the number of
// partitions.
//
// A lease lasts as long as its holder is a member. Only a holder gives a live lease away, so it
// always knows first. Leases must go on when Redis is full, or nothing could be read or deleted.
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

#endif  // ARBITER_SERVICES_STORE_SCRIPTS_H_
