-- Follows the ship, or shows the map, and draws the orbits.
local flight = require("scripts/flight")

local TURN_SPEED, DISTANCE = 1.5, 16
local STRIDE = 0.06 -- of the radius, between two points of a path
local MOST_POINTS = 400

local ship, controls
local bearing, elevation, map = 0.5, 0.55, false

function start()
  ship = find("Ship")
  controls = ship:getScript("ship")
end

-- Draws a conic about a body until it closes, lands or leaves.
local function drawPath(body, offset, velocity, red, green, blue)
  local orbit = 2 / offset:length() - velocity:lengthSquared() / body.mu
  local left = orbit > 0 and 2 * math.pi / math.sqrt(body.mu * orbit ^ 3) or math.huge
  for _ = 1, MOST_POINTS do
    local radius = offset:length()
    if left <= 0 or radius < body.radius or body.soi > 0 and radius > body.soi then return end
    local seconds = math.min(STRIDE * radius / math.max(velocity:length(), math.sqrt(body.mu / radius)), left)
    local x, y, z, vx, vy, vz = space.propagate(offset, velocity, body.mu, seconds)
    draw.line(body.pos + offset, body.pos + vec3(x, y, z), red, green, blue)
    offset, velocity, left = vec3(x, y, z), vec3(vx, vy, vz), left - seconds
  end
end

local function showMap(node, now)
  local orbit = space.elements(ship.pos, ship.vel)
  local span = math.max(now.radius, math.min(orbit.apoapsis or math.huge, now.body.soi > 0 and now.body.soi or now.radius))
  node.pos = now.body.pos + vec3(-1, 2.2, 0) * span
  node:lookAt(now.body.pos, vec3(1, 0, 0))
  draw.line(ship.pos, ship.pos + vec3(0, span * 0.08, 0), 1, 1, 1)
  for _, body in ipairs(space.bodies()) do
    if body.parent == now.body.name then drawPath(now.body, body.pos - now.body.pos, body.vel - now.body.vel, 0.6, 0.6, 0.65) end
  end
end

function lateUpdate(node, dt)
  if not controls.aboard then return end
  if input.pressed("m") then map = not map end
  bearing += input.axis("right", "left") * TURN_SPEED * dt
  elevation = math.clamp(elevation + input.axis("down", "up") * TURN_SPEED * dt, -1.4, 1.4)
  local now = flight.of(ship)
  if not ship.grounded then drawPath(now.body, now.offset, now.vel, 0.3, 0.95, 1) end
  if map then return showMap(node, now) end
  local behind = (-now.east):rotatedAround(now.up, bearing)
  node.pos = ship.pos + (behind * math.cos(elevation) + now.up * math.sin(elevation)) * DISTANCE
  node:lookAt(ship.pos, now.up)
end
