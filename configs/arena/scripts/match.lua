-- The scene script, which only the server runs: lives, shields, the core, scores and rounds.
local players = require("lib.players")
local STEP = 0.25
local RESPAWN, SHIELD_DELAY, INTERVAL = 2, 3, 6
local SHIELD_PER_STEP = 5
local KILL_POINTS, CORE_SECONDS = 2, 3
local CORE_REACH, THROW_SPEED = 2.5, 13

local core, starts
local now, carried = 0, 0
-- When each player may have a fighter again, and when that player was last hit.
local backAt, hitAt = {}, {}

local function notice(text)
  multiplayer.sendEvent("notice", { text = text })
end

local function fighterOf(playerId)
  local id = multiplayer.getControlled(playerId)[1]
  return id and scene.getObject(id)
end

-- Of a few starts, the one that is farthest from any fighter.
local function safeStart()
  local best, bestRoom = nil, -1
  for _ = 1, 4 do
    local start, room = starts[math.random(#starts)], math.huge
    for _, id in ipairs(multiplayer.getSpawnedObjects("Fighter")) do
      room = math.min(room, start.distanceTo(scene.getObject(id)))
    end
    if room > bestRoom then best, bestRoom = start, room end
  end
  return best.getPosition() + vec3(math.random() - 0.5, 0, math.random() - 0.5) * 3
end

local function enter(playerId)
  local at = safeStart()
  local id = multiplayer.spawn("Fighter", at.x, at.y, at.z, { controller = playerId, yaw = yawOf(-at) })
  if id then multiplayer.setAvatarState(id, { health = players.HEALTH, shield = players.SHIELD }) end
end

local function recharge(playerId, fighter)
  local state = multiplayer.getAvatarState(fighter.id)
  if now < (hitAt[playerId] or 0) + SHIELD_DELAY or (state.shield or players.SHIELD) >= players.SHIELD then return end
  state.shield = math.min(state.shield + SHIELD_PER_STEP, players.SHIELD)
  multiplayer.setAvatarState(fighter.id, state)
end

local function award(playerId, points, kills)
  local game, state = multiplayer.getGameState(), multiplayer.getParticipantState(playerId)
  if game.winner or not state.score then return end
  state.score, state.kills = state.score + points, state.kills + kills
  multiplayer.setParticipantState(playerId, state)
  if state.score < game.goal then return end
  game.winner = players.name(playerId)
  multiplayer.setGameState(game)
  print(("%s wins round %d"):format(game.winner, game.round))
  after(INTERVAL, function() scene.restart() end)
end

local function step()
  now += STEP
  for _, player in ipairs(multiplayer.getParticipants()) do
    local fighter = fighterOf(player.id)
    if fighter then
      recharge(player.id, fighter)
    elseif now >= (backAt[player.id] or 0) then
      enter(player.id)
    end
  end

  local holder = multiplayer.getHolder(core.id)
  carried = holder and carried + STEP or 0
  if carried >= CORE_SECONDS then
    carried = 0
    award(multiplayer.getController(holder), 1, 0)
  end
  if core.y < -5 then core.setPosition(0, 3, 0) end
end

function init()
  if players.solo() then return end
  core, starts = scene.getObjectByName("Core"), scene.getObjectsByNamePrefix("Start")
  multiplayer.setGameState({ round = (multiplayer.getGameState().round or 0) + 1, goal = 20 })
  every(STEP, step)
end

function onPlayerJoined(player)
  multiplayer.setParticipantState(player.id, { score = 0, kills = 0 })
end

function onPlayerLeft(player)
  backAt[player.id], hitAt[player.id] = nil, nil
  notice(players.name(player.id) .. " left")
end

function onWeaponHit(hit)
  if not hit.victimId then return end
  hitAt[hit.victimId] = now
  if not hit.killed then return end
  backAt[hit.victimId] = now + RESPAWN
  multiplayer.despawn(hit.target, { respawn = false })
  if not hit.participantId then return end
  award(hit.participantId, KILL_POINTS, 1)
  local score = multiplayer.getParticipantState(hit.participantId).score or 0
  print(("%s killed %s with the %s, and has %d points"):format(players.name(hit.participantId), players.name(hit.victimId), hit.weapon, score))
end

-- A player's side can send anything, so the reach is measured here and the pitch is held to a range.
function onPlayerAction(player, _, payload)
  local fighter = fighterOf(player.id)
  if not fighter then return end
  local holder = multiplayer.getHolder(core.id)
  if holder == fighter.id then
    local pitch = type(payload) == "table" and type(payload.pitch) == "number" and payload.pitch or 0
    local throw = dirFromYaw(fighter.yaw, math.max(-1, math.min(pitch + 0.2, 1.2))) * THROW_SPEED
    multiplayer.release(core.id, throw.x, throw.y, throw.z)
  elseif not holder and fighter.distanceTo(core) < CORE_REACH then
    multiplayer.hold(core.id, fighter.id, -0.7, 0.1, -1.1)
    notice(players.name(player.id) .. " has the core")
  end
end
