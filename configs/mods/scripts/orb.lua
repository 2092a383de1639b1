-- Floats over a pillar while its mod keeps sending "alive", and falls to the lawn when it stops.
defaults = { patience = 0.5 } -- seconds

local GRAVITY, BOUNCE, RADIUS = 9.81, 0.4, 0.45

local home
local heard, falling = 0, 0

function start(node)
  home = node.pos
end

function onMessage(node, name, payload)
  if name == "alive" then
    heard = time
  end
end

function update(node, dt)
  if time - heard < params.patience then
    falling = 0
    node.pos = home + vec3(0, math.sin(time * 2 + home.x) * 0.15, 0)
    return
  end
  falling = falling + GRAVITY * dt
  node.z = math.min(node.z + 3 * dt, home.z + 1.4)
  node.y = node.y - falling * dt
  if node.y < RADIUS then
    node.y = RADIUS
    falling = -falling * BOUNCE
  end
end
