-- Presentation: what shots look and sound like. The server has decided all that they do.
local players = require("lib.players")
local BEAM_SECONDS = 0.1

local blaster, rest, beams
local kick, untilPractice, lastBeam = 0, 0, 0

function init()
  blaster = gameObject.getObjectByName("Blaster")
  rest = blaster.pos
  beams = gameObject.getObjectsByNamePrefix("Beam")
  for _, node in ipairs(beams) do
    node.setVisible(false)
  end
end

local function point(at)
  return vec3(at.x, at.y, at.z)
end

local function sound(name, at)
  local loudness = 6 / math.max(blaster.distanceTo(at), 6)
  scene.playSound("sounds/" .. name .. ".wav", { volume = 0.5 * loudness })
end

-- The scene has a few beams, which take turns.
local function beam(from, to, width)
  lastBeam = lastBeam % #beams + 1
  local node = beams[lastBeam]
  node.setPosition(from:lerp(to, 0.5))
  node.lookAt(to)
  node.setScale(width, width, math.max(from:distance(to), 0.01))
  node.setVisible(true)
  after(BEAM_SECONDS, function() node.setVisible(false) end)
end

local function show(weapon, from, to, own)
  if own then
    kick, from = 1, blaster.toWorld(vec3(0, 0.07, -0.5))
  else
    from -= vec3(0, 0.3, 0)
  end
  sound(weapon, from)
  if weapon == "rifle" then beam(from, to, own and 0.015 or 0.05) end
end

function onWeaponFired(shot)
  show(shot.weapon, point(shot.from), point(shot.to), shot.shooter == players.ownFighter(gameObject))
end

function onWeaponHit(hit)
  local at, rocket = point(hit.to), hit.weapon == "rocket"
  gameObject.emitParticles(rocket and 90 or 8, { at = at, tint = rocket and { 1, 0.5, 0.15 } or { 0.4, 0.85, 1 } })
  if hit.killed then gameObject.emitParticles(140, { at = at, tint = players.color(hit.victimId) }) end
  if rocket or hit.killed then sound("blast", at) end
  if hit.victimId and hit.shooter == players.ownFighter(gameObject) then scene.playSound("sounds/hit.wav", { volume = 0.4 }) end
end

-- Weapons need a room, so in solo play the rifle only makes sparks.
local function practise()
  local eye = scene.getActiveCamera()
  local hit = raycast(eye.getPosition(), eye.worldForward(), 80, gameObject.getObjectByName("Fighter"))
  local to = hit and point(hit) or eye.getPosition() + eye.worldForward() * 80
  show("rifle", nil, to, true)
  onWeaponHit({ weapon = "rifle", to = to })
  untilPractice = 0.2
end

function update(deltaTime)
  untilPractice -= deltaTime
  if input.primaryFire and untilPractice <= 0 and players.solo() then practise() end
  kick = math.max(kick - 7 * deltaTime, 0)
  blaster.pos = rest + vec3(0, 0, 0.05 * kick)
  blaster.setVisible(players.ownFighter(gameObject) ~= nil)
end
