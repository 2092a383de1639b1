-- Shows the haul, and the keys that matter where the player is. H hides the keys.
local STUFFS = { "wood", "stone", "soil", "turf", "sand", "gold" }
local HINTS = {
  walking = { "WASD\nShift\nSpace\nClick, F\nRight click, G\nF5, F9\nEsc\nH", "Walk\nSprint\nJump\nDig, or fell a tree\nBuild\nSave, load\nFree the mouse\nHide these keys" },
  swimming = { "WASD\nLook down\nSpace", "Swim\nDive\nRise" },
  sailing = { "W, S\nA, D\nE", "Ahead, astern\nSteer\nLeave the helm" },
}
local NEWS_SECONDS = 3

local player, boat, tools
local haul, hints, prompt, news
local rows, struckAt = {}, nil

function start(node)
  player, boat, tools = find("Player"), findScript("boat"), findScript("tools")
  haul, hints, prompt, news = node:getChild("Haul"), node:getChild("Hints"), node:getChild("Prompt"), node:getChild("News")
  for _, stuff in ipairs(STUFFS) do
    rows[stuff] = haul:getChild(stuff)
    rows[stuff].visible = false
  end
  haul.visible = false
end

function lateUpdate()
  for _, stuff in ipairs(STUFFS) do
    if tools.params[stuff] > 0 then
      haul.visible, rows[stuff].visible = true, true
      rows[stuff].text = ("%.1f m³ %s"):format(tools.params[stuff], stuff)
    end
  end

  local keys = boat.helmed and HINTS.sailing or not player.grounded and water.isUnderwater(player) and HINTS.swimming or HINTS.walking
  hints:getChild("Keys").text, hints:getChild("Deeds").text = keys[1], keys[2]
  if input.pressed("h") then hints.visible = not hints.visible end
  prompt.visible = boat.inReach and not boat.helmed

  struckAt = struckAt or tools.params.gold > 0 and time
  if struckAt then news:getComponent("Widget").opacity = math.clamp(struckAt + NEWS_SECONDS - time, 0, 1) end
end
