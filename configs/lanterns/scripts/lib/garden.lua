-- The garden, which both scenes build. Edit the plan to change it: the shades find their own way.
-- # hedge, L lamp, b flower bed, F fountain, s where shades rise, @ where the keeper starts.
local PLAN = {
  "#################",
  "#s.....#.#.....s#",
  "#.##.#.....#.##.#",
  "#.#L.#.###.#.L#.#",
  "#...............#",
  "##.##.b...b.##.##",
  "#L......F......L#",
  "##.##.b...b.##.##",
  "#.......@.......#",
  "#.#L.#.###.#.L#.#",
  "#.##.#.....#.##.#",
  "#s.....#.#.....s#",
  "#################",
}
local TILE = 2
local PREFABS = { ["#"] = "hedge", L = "lamp", b = "flowers", F = "fountain" }

local function plantWood(scene)
  for index = 1, 64 do
    local angle = index * 2.4
    local x, z = math.cos(angle), math.sin(angle)
    -- Pushed out from a circle to a rectangle round the hedges.
    local reach = (1.25 + 0.6 * math.random()) / math.max(math.abs(x), math.abs(z))
    scene.createObject("mesh", {
      name = "Tree",
      model = index % 3 == 0 and "models/oak.glb" or "models/pine.glb",
      position = vec3(x * reach * #PLAN[1], 0, z * reach * #PLAN),
      scale = 0.6 + 0.4 * math.random(),
    })
  end
end

-- Takes the scene script's `scene`, and returns the places that each mark stands for.
return function(scene)
  local places = {}
  for row, line in ipairs(PLAN) do
    for column = 1, #line do
      local mark = line:sub(column, column)
      local at = vec3((column - (#line + 1) / 2) * TILE, 0, (row - (#PLAN + 1) / 2) * TILE)
      local turn = { math.random(4) * math.pi / 2, 0, 0 }
      places[mark] = places[mark] or {}
      table.insert(places[mark], at)
      if PREFABS[mark] then scene.createFromPrefab(PREFABS[mark], { position = at, rotation = turn }) end
      if mark ~= "#" then scene.createObject("mesh", { name = "Paving", model = "models/paving.glb", position = at, rotation = turn }) end
    end
  end
  plantWood(scene)
  return places
end
