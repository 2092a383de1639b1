-- Presentation: the scores, the bars and the feed, from the states that the server shares.
local players = require("lib.players")
local FEED_LINES, FEED_SECONDS = 5, 6

local widgets, rows, feed, held = {}, nil, {}, {}
local hurt, mark, stale, killer = 0, 0, true, nil

function init()
  for _, name in ipairs({ "Hurt", "Sight", "Board", "Round", "Feed", "Banner", "Shield", "Health" }) do
    widgets[name] = gameObject.find(name)
  end
  rows = gameObject.getObjectsByNamePrefix("Row")
  gui.setScale(1, 540)
  every(0.25, function() stale = true end)
end

local function tell(text)
  table.insert(feed, { text = text, left = FEED_SECONDS })
  if #feed > FEED_LINES then table.remove(feed, 1) end
end

local function isMe(id)
  local me = multiplayer.getLocalParticipant()
  return me ~= nil and me.id == id
end

local function ranking()
  local ranked = multiplayer.getParticipants()
  for _, player in ipairs(ranked) do
    player.state = multiplayer.getParticipantState(player.id)
  end
  table.sort(ranked, function(a, b)
    if a.state.score ~= b.state.score then return (a.state.score or 0) > (b.state.score or 0) end
    return a.playerSlot < b.playerSlot
  end)
  -- The last row is this player's, if no earlier one is.
  for place = #rows + 1, #ranked do
    if isMe(ranked[place].id) then ranked[#rows] = ranked[place] end
  end
  return ranked
end

local function showScores(game)
  widgets.Round.setText(game.round and ("Round %d: first to %d"):format(game.round, game.goal) or "Practice. For a match, run bulkhead serve")
  local ranked = game.round and ranking() or {}
  for place, row in ipairs(rows) do
    local player = ranked[place]
    row.setVisible(player ~= nil)
    if player then
      local score, kills = player.state.score or 0, player.state.kills or 0
      local text = ("%s %-8s %2d  %2d %s"):format(isMe(player.id) and ">" or " ", players.name(player.id), score, kills, kills == 1 and "kill" or "kills")
      row.setWidget({ text = text, textColor = players.color(player.id) })
    end
  end
end

local function showFighter(game)
  local fighter = players.ownFighter(gameObject)
  local state = fighter and multiplayer.getAvatarState(fighter) or { health = 0, shield = 0 }
  local health = math.max(state.health or players.HEALTH, 0)
  widgets.Shield.setWidget({ value = (state.shield or players.SHIELD) / players.SHIELD })
  widgets.Health.setWidget({ value = health / players.HEALTH, text = ("%.0f"):format(health) })
  widgets.Sight.setVisible(fighter ~= nil)
  widgets.Banner.setText(game.winner and game.winner .. " wins the round" or not fighter and killer and killer .. " got you" or "")
end

local function showFeed(deltaTime)
  local lines = {}
  for _, line in ipairs(feed) do
    line.left -= deltaTime
    if line.left > 0 then table.insert(lines, line.text) end
  end
  widgets.Feed.setText(table.concat(lines, "\n"))
end

local function talk()
  for place, option in ipairs(multiplayer.getPresetMessageOptions()) do
    local down = input.actions["say_" .. place]
    if down and not held[place] then multiplayer.sendPresetMessage(option.key) end
    held[place] = down
  end
end

function update(deltaTime)
  talk()
  showFeed(deltaTime)
  widgets.Hurt.setWidget({ opacity = hurt })
  widgets.Sight.setWidget({ textColor = { 1, 1 - mark, 1 - mark }, textSize = 26 + math.floor(10 * mark) })
  hurt, mark = math.max(hurt - 3 * deltaTime, 0), math.max(mark - 5 * deltaTime, 0)
  if not stale then return end
  stale = false
  local game = multiplayer.getGameState()
  showScores(game)
  showFighter(game)
end

function onMultiplayerStateChanged(change)
  if change.scope ~= "avatar" or change.id == players.ownFighter(gameObject) then stale = true end
end

function onWeaponHit(hit)
  if not hit.victimId then return end
  if isMe(hit.victimId) then hurt, killer = 1, players.name(hit.participantId) end
  if isMe(hit.participantId) then mark = 1 end
  if hit.killed then tell(("%s  [%s]  %s"):format(players.name(hit.participantId), hit.weapon, players.name(hit.victimId))) end
end

function onMultiplayerEvent(_, payload)
  tell(payload.text)
end

function onPresetMessage(message)
  tell(("%s: %s"):format(players.name(message.participantId), message.text))
end
