-- What the ship, its autopilot and the map need to know of an orbit.
local flight = {}

-- Returns a body's place and velocity as measured from what it orbits.
function flight.relative(body)
  local parent = space.body(body.parent)
  return body.pos - parent.pos, body.vel - parent.vel, parent
end

-- Returns a ship's situation. East is the way that the moon goes round.
function flight.of(ship)
  local body = space.body(space.dominant(ship.pos))
  local offset = ship.pos - body.pos
  local up = offset:normalized()
  return {
    body = body, offset = offset, radius = offset:length(), up = up, east = up:cross(vec3(0, 1, 0)):normalized(),
    vel = ship.vel, gravity = vec3(space.gravity(ship.pos)),
  }
end

return flight
