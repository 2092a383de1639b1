-- Turns the lighthouse's beam.
defaults = {
  turnSeconds = 12, --@units s
}

function update(node, dt)
  node.yaw = node.yaw + 2 * math.pi * dt / params.turnSeconds
end
