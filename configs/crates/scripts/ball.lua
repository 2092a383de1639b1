-- Clears a thrown ball away once it is old, or when the crates are stacked again.
defaults = { lifetime = 12 } -- seconds

local age = 0

function update(node, dt)
  age = age + dt
  if age > params.lifetime or input.pressed("r") then
    destroy(node)
  end
end
