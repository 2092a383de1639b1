-- Flies from the ground to orbit, across to the moon by a Hohmann transfer, and down.
-- It is a coroutine that is given the situation each tick, and yields the acceleration that it wants.
local flight = require("scripts/flight")

local PARKING_HEIGHT = 110 -- m
local MISS = 130 -- m by which the transfer falls short of the moon's centre
local RESPONSE = 1.5 -- 1/s
local BRAKING, FASTEST_DESCENT, TOUCHDOWN = 3, 30, 1 -- m/s², m/s, m/s

-- Steers toward a velocity, and holds up what the orbit does not.
local function chase(now, wanted)
  local across = now.vel - now.up * now.vel:dot(now.up)
  return coroutine.yield((wanted - now.vel) * RESPONSE - now.gravity - now.up * (across:lengthSquared() / now.radius))
end

local function ascend(now)
  local parking = now.body.radius + PARKING_HEIGHT
  repeat
    local share = math.clamp((now.radius - now.body.radius - 25) / 50, 0, 1)
    local wanted = now.up * math.clamp((parking - now.radius) * 0.4, -20, 20) + now.east * (math.sqrt(now.body.mu / now.radius) * share)
    now = chase(now, wanted)
  until math.abs(now.radius - parking) < 1 and now.vel:distance(wanted) < 0.3
  return now
end

-- Warps until the moon leads the ship by as much as it must for the two to arrive together.
local function waitForWindow(now, moon, apoapsis)
  while true do
    local offset, velocity = flight.relative(space.body(moon))
    local moonRate, shipRate = velocity:length() / offset:length(), now.vel:length() / now.radius
    local crossing = math.pi * math.sqrt(((now.radius + apoapsis) / 2) ^ 3 / now.body.mu)
    local lead = math.atan(offset:dot(now.east), offset:dot(now.up))
    local seconds = (lead - (math.pi - moonRate * crossing)) % (2 * math.pi) / (shipRate - moonRate)
    if seconds < 0.5 then
      space.warp(1)
      return now
    end
    space.warp(math.clamp(seconds, 1, 50))
    now = coroutine.yield(now.vel:normalized() * 1e-6) -- only to point the ship
  end
end

local function transfer(now, apoapsis)
  repeat
    local short = math.sqrt(now.body.mu * (2 / now.radius - 2 / (now.radius + apoapsis))) - now.vel:length()
    now = coroutine.yield(now.vel:normalized() * (short * 10))
  until short < 0.005
  return now
end

local function land(now, ship)
  while not ship.grounded do
    local ground = raycast(ship.pos, -now.up, 100)
    local height = math.max((ground and ground.distance or now.radius - now.body.radius) - 3, 0)
    now = chase(now, -now.up * math.clamp(math.sqrt(2 * BRAKING * height) - 2, TOUCHDOWN, FASTEST_DESCENT))
  end
end

return function(ship, moon)
  return coroutine.wrap(function(now)
    if now.body.name ~= moon then
      local apoapsis = flight.relative(space.body(moon)):length() - MISS
      now = ascend(now)
      log("In orbit. Waiting for the window.")
      now = transfer(waitForWindow(now, moon, apoapsis), apoapsis)
      log("On the way to " .. moon .. ".")
      space.warp(50)
      repeat now = coroutine.yield(vec3()) until now.body.name == moon
    end
    log("Landing.")
    land(now, ship)
    log("Landed on " .. moon .. ". E steps out.")
  end)
end
