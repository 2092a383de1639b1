-- Rolls the ball with WASD, and hops with space.
-- A scene can override any of these in the script's "params".
defaults = { push = 16, drag = 1.5, hop = 6 }

local home

function start(node)
  home = node.pos
  log("Roll with WASD and hop with space. Collect the gems.")
end

-- Runs once a frame.
function update(node, dt)
  if input.pressed("space") and node.grounded then
    node.vy = params.hop
  end
end

-- Runs once a tick, just before physics.
function fixedUpdate(node, dt)
  local x, z = 0, 0
  if input.key("a") then x = x - 1 end
  if input.key("d") then x = x + 1 end
  if input.key("w") then z = z - 1 end
  if input.key("s") then z = z + 1 end
  node.vx = node.vx + (x * params.push - node.vx * params.drag) * dt
  node.vz = node.vz + (z * params.push - node.vz * params.drag) * dt

  if node.y < -10 then -- It rolled off the edge.
    node.pos = home
    node.vel = vec3(0, 0, 0)
  end
end
