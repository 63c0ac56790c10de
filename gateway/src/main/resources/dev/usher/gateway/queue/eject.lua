-- Puts someone out of a room, at the operator's word.
-- ARGV   'visitor' and an id, 'holder' and a code's or account's key, or 'lane' and an id
-- Result what HOLDERS had for a holder, or nil for none; else 1. A lane's sessions are for the
--        caller to end
if is_behind() then
  return behind()
end
local kind, whom = ARGV[FIRST], ARGV[FIRST + 1]

if kind == 'visitor' then
  local session = find(whom)
  if not session then
    -- Redis does not know a waiter's place, so it is spent when they next show it.
    move({ place = whom .. string.rep('0', 20), admittedAt = 0 }, 'x', now + DAY_MILLIS)
  elseif session.phase ~= 'x' then
    finish(session)
  end
elseif kind == 'holder' then
  local known = redis.call('HGET', HOLDERS, whom)
  if not known then
    return nil
  elseif string.sub(known, 1, 1) == '=' then
    finish({ place = string.sub(known, 2), admittedAt = 0 })
  end
  redis.call('HSET', HOLDERS, whom, 'ejected')
  return known
else
  local buckets = redis.call('HGETALL', PLACES)
  for i = 1, #buckets, 2 do
    local name, places = buckets[i], tonumber(buckets[i + 1])
    if string.match(name, ':(.*)') == whom then
      local bits = string.rep('\255', math.floor(places / 8)) .. string.char(2 ^ (places % 8) - 1)
      redis.call('SET', prefix .. 'spent:' .. name, bits)
      redis.call('ZADD', POLLED, get('epoch'), name)
    end
  end
  redis.call('DEL', lobby_keys(whom))
end
return 1
