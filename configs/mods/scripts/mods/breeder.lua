-- Hostile: spawns a slime every frame, without end. max_nodes refuses the rest.
local born = 0

function update(node, dt)
  find("Breeder's orb"):send("alive")
  born = born + 1
  spawn("slime", vec3(7.6 + math.sin(born * 2.4), 1.5 + born % 4 * 0.5, 2 + math.cos(born * 2.4)))
end
