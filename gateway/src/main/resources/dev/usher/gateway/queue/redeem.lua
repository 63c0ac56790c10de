-- Trades a batch of codes and invitations for their places, each of which is given only once.
-- ARGV   three for each: the holder's key, the invitation's lane ('' for a code), a visitor's id
-- Result for each: '=' and its place, or 'unknown', 'used', 'closed' or 'busy'
if is_behind() then
  return behind()
end

-- Until every gateway has merged back, a code that looks unused may not be.
local is_unsure = is_merging()

local function redeem(holder, invited_to, visitor)
  local known = redis.call('HGET', HOLDERS, holder)
  local lane_id = invited_to ~= '' and invited_to or known
  if known and string.sub(known, 1, 1) == '=' then
    local place = string.sub(known, 2)
    local _, _, name = spent_bit(place)
    if redis.call('HEXISTS', PLACES, name) == 1 and not is_spent(place) then
      return known
    elseif invited_to == '' then
      return 'used'
    end
  elseif known == 'ejected' then
    return 'used'
  end
  local lane = lane_id and lane_rules(lane_id)
  if is_unsure or (not lane and now < get('codesAfter')) then
    return 'busy'
  elseif not lane then
    return 'unknown'
  end
  local given = not refusal(lane) and give_places(lane, visitor)
  if not given then
    return rules.closed and 'closed' or 'busy'
  end
  local entry = '=' .. spell_place(visitor, given[1], given[2], lane)
  redis.call('HSET', HOLDERS, holder, entry)
  set('entered:' .. lane.id, get('entered:' .. lane.id) + 1)
  return entry
end

local result = {}
for i = FIRST, #ARGV, 3 do
  result[#result + 1] = redeem(ARGV[i], ARGV[i + 1], ARGV[i + 2])
end
return result
