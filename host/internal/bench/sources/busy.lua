-- Gives physics, terrain, scatter, water and space work in every tick, and raises at the end unless each did it.
defaults = { crew = 0, reportAt = 0 }

local ticks, home, forest, plank, moon = 0, nil, nil, nil, nil
local last, changes = {}, {}

-- Counts the ticks in which a subsystem's figure differed from the one before.
local function watch(subsystem, figure)
  changes[subsystem] = (changes[subsystem] or 0) + (figure ~= last[subsystem] and 1 or 0)
  last[subsystem] = figure
end

function start(node)
  home, plank, moon = node.x, find("Plank" .. params.crew), find("Moon" .. params.crew)
  forest = scatter.create{ asset = "pine.gltf", center = vec3(home, 0, 0), halfX = 16, halfZ = 16, perChunk = 4, settleOn = "terrain", collider = true }
end

function fixedUpdate(node)
  ticks += 1
  node.vx = math.cos(ticks / 60)

  local x, z = home + ticks % 8 * 4 - 16, 30 + math.floor(ticks / 8)
  local pit = vec3(x, terrain.height(x, z), z)
  terrain.dig(pit.x, pit.y, pit.z, 1)
  for _, report in ipairs(terrain.yields()) do assert(report.removed > 0, "a dig took nothing") end
  watch("terrain", last.pit and terrain.query(last.pit))
  last.pit = pit

  local nearest = scatter.near(forest, vec3(home, 0, 0), 16, { max = 1 })[1].id
  if ticks % 2 == 0 then scatter.remove(forest, nearest) else scatter.restore(forest) end
  watch("scatter", nearest)
  watch("physics", node.x)
  watch("water", plank.y)
  watch("space", moon.z)

  if ticks == params.reportAt then
    for subsystem, count in pairs(changes) do
      assert(count > 0.95 * ticks, subsystem .. " worked in only " .. count .. " ticks")
    end
    assert(math.abs(plank.y) < 1 and math.abs(node.y) < 5, "the plank sank, or the ball fell through the ground")
    log("outcome " .. ticks)
  end
end
