-- Plants the planet, and strews its moon with rocks. Each field rides its body.
local DRY = 1.5 -- m above the planet's radius
local CLEARING = 24 -- m round the pad

function start(planet)
  local pad = planet:getChild("Pad").worldPos
  -- It is asked about points on the sphere of `radius`, which are under the ground where that is high and dry.
  local function onLand(x, y, z)
    return distance(pad, vec3(x, y, z)) > CLEARING and terrain.query(x, y, z) < -DRY and 1 or 0
  end
  for seed, model in ipairs{ "pine", "oak" } do
    scatter.create{
      parent = planet, radius = planet.radius, seed = seed, chunk = 48, perChunk = 14, density = onLand, densityRows = 44, settleOn = "terrain",
      lod = { { asset = "models/" .. model .. ".glb", distance = 60 }, { asset = "models/" .. model .. "_far.glb", distance = 350 } },
      align = "up", collider = true,
    }
  end
  local moon = find("Pebble")
  scatter.create{ parent = moon, radius = moon.radius, asset = "models/rock.glb", perChunk = 3, range = 150, scaleMin = 0.4, scaleMax = 1.8 }
end
