-- What a player is called and how a player looks, by slot.
local LOOKS = {
  { "Red", { 1, 0.36, 0.32 } },
  { "Blue", { 0.36, 0.62, 1 } },
  { "Green", { 0.4, 0.9, 0.45 } },
  { "Gold", { 1, 0.82, 0.3 } },
  { "Violet", { 0.75, 0.5, 1 } },
  { "Teal", { 0.3, 0.9, 0.85 } },
  { "Pink", { 1, 0.55, 0.8 } },
  { "White", { 0.95, 0.95, 0.95 } },
}

local players = { HEALTH = 100, SHIELD = 50 }

local function slotOf(id)
  for _, player in ipairs(multiplayer.getParticipants()) do
    if player.id == id then return player.playerSlot end
  end
end

function players.name(id)
  local slot = slotOf(id)
  if not slot then return "Somebody" end
  local name, lap = LOOKS[(slot - 1) % #LOOKS + 1][1], (slot - 1) // #LOOKS
  return lap == 0 and name or ("%s %d"):format(name, lap + 1)
end

function players.color(id)
  return LOOKS[((slotOf(id) or #LOOKS) - 1) % #LOOKS + 1][2]
end

-- Only in solo play is the host's side a player's too.
function players.solo()
  return multiplayer.isHost() and multiplayer.getLocalParticipant() ~= nil
end

-- The id of this side's fighter, or nil between two lives. A module has no gameObject, so the caller lends its own.
function players.ownFighter(finder)
  if players.solo() then return finder.getObjectByName("Fighter").id end
  local me = multiplayer.getLocalParticipant()
  return me and multiplayer.getControlled(me.id)[1]
end

return players
