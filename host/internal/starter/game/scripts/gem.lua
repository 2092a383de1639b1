-- Spins until the player comes near enough to collect it.
defaults = { spin = 2, reach = 1 }

local player

function start(node)
  player = find("Player")
end

function update(node, dt)
  node.yaw = node.yaw + params.spin * dt
  local gap = player.pos - node.pos
  if math.sqrt(gap.x ^ 2 + gap.y ^ 2 + gap.z ^ 2) < params.reach then
    log("You collected a gem.")
    destroy(node)
  end
end
