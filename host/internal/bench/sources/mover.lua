-- The twin of godot_mover.gd.
defaults = { speed = 1, height = 1, phase = 0 }

local phase = 0

function start(node)
  phase = params.phase
end

function update(node, dt)
  phase = phase + dt
  node.yaw = node.yaw + params.speed * dt
  node.y = math.sin(phase) * params.height
end
