-- Slides its body to and fro, and casts rays at the floor, each from a new place.
defaults = { rays = 0 }

local elapsed = 0

function update(node, dt)
  elapsed = elapsed + dt
  node.vx = math.cos(elapsed)
  for ray = 1, params.rays do
    assert(raycast(ray / 100, 5, 3 + elapsed, 0, -1, 0, 10), "a ray missed the floor")
  end
end
