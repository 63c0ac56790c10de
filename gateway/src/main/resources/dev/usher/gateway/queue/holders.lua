-- Merges a page of a gateway's book of codes into a Redis that may have lost it. An ejection wins
-- over a place, a later place over an earlier, and any place over a code that is unused.
-- ARGV   three for each: the holder's key, its value as HOLDERS has it, and whether it is a code (1)
local NEXT_PAGE_MILLIS = 2000

if is_behind() then
  return behind()
end

local function is_place(value)
  return value and string.sub(value, 1, 1) == '='
end

local function rank(value)
  return value == 'ejected' and '3' or is_place(value) and '2' .. string.sub(value, 18, 37) or '1'
end

local counts = {}
local function count(name)
  counts[name] = (counts[name] or 0) + 1
end

for i = FIRST, #ARGV, 3 do
  local value = ARGV[i + 1]
  local known = redis.call('HGET', HOLDERS, ARGV[i])
  if not known or rank(value) > rank(known) then
    redis.call('HSET', HOLDERS, ARGV[i], value)
    local lane = is_place(value) and lane_of(string.sub(value, 2)) or value
    if not known and ARGV[i + 2] == '1' then
      count('codes:' .. lane)
    end
    if is_place(value) then
      count('entered:' .. lane)
    end
  end
end
for name, added in pairs(counts) do
  set(name, get(name) + added)
  set('codesAfter', now + NEXT_PAGE_MILLIS)
end
return 0
