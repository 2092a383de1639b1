-- Builds a pyramid of crates on this node, and builds it afresh when R is pressed.
defaults = {
  rows = 6,
  size = 0.8, -- metres: the scale of prefabs/crate.scene.json
  gap = 0.06, -- metres between neighbours in a row
}

local crates = {}

local function keep(crate)
  crates[#crates + 1] = crate
end

local function build(node)
  local spacing = params.size + params.gap
  for row = 1, params.rows do
    local count = params.rows - row + 1
    for place = 1, count do
      local offset = vec3((place - (count + 1) / 2) * spacing, (row - 0.5) * params.size, 0)
      spawn("crate", node.pos + offset, keep)
    end
  end
end

function start(node)
  build(node)
end

function update(node, dt)
  if input.pressed("r") then
    for _, crate in ipairs(crates) do
      destroy(crate)
    end
    crates = {}
    build(node)
  end
end
