-- Plants the island, and fells its trees.
local GRASS = 3 -- the slot
local SPECIES = {
  { model = "pine", seed = 1, perChunk = 7, from = 7, to = 40 },
  { model = "oak", seed = 2, perChunk = 3, from = 2.5, to = 12 },
}
local HALF_TRUNK = 2.5 -- of prefabs/felled.scene.json

models = {} -- of the trees, by field

-- The fields all ask about the same places, so each is surveyed once.
local surveyed = {}

-- Returns the height of the ground, or false where it is not grass.
local function grassAt(x, z)
  surveyed[z] = surveyed[z] or {}
  if surveyed[z][x] == nil then
    local y = terrain.height(x, z)
    surveyed[z][x] = y and y > 0 and terrain.slotAt(x, y, z) == GRASS and y or false
  end
  return surveyed[z][x]
end

-- Returns a density that is 1 on grass between two heights above the sea.
local function grassBetween(lowest, highest)
  return function(x, _, z)
    local y = grassAt(x, z)
    return y and y > lowest and y < highest and 1 or 0
  end
end

local function plant(rule)
  rule.halfX, rule.halfZ, rule.settleOn = 100, 100, "terrain"
  return scatter.create(rule)
end

function start()
  for _, kind in ipairs(SPECIES) do
    local near, far = "models/" .. kind.model .. ".glb", "models/" .. kind.model .. "_far.glb"
    local field = plant{
      seed = kind.seed, chunk = 16, perChunk = kind.perChunk, density = grassBetween(kind.from, kind.to),
      lod = { { asset = near, distance = 60 }, { asset = far, distance = 400 } },
      scaleMin = 0.8, scaleMax = 1.4, align = "world", collider = true,
    }
    models[field] = near
  end
  plant{ asset = "models/rock.glb", seed = 3, perChunk = 2, range = 90, scaleMin = 0.4, scaleMax = 1.6 }
  plant{ asset = "models/tuft.glb", seed = 4, chunk = 8, perChunk = 60, range = 30, density = grassBetween(2.8, 40), castShadow = false }
  surveyed = {}
end

-- Swaps the tree that a ray hit for a body, which topples along `away`. Returns its wood, in m³.
function fell(hit, away)
  local tree = models[hit.field] and scatter.instance(hit.field, hit.instance)
  if not tree then return end
  scatter.remove(hit.field, tree.id)
  spawn("felled", tree.pos + vec3(0, HALF_TRUNK * tree.scale + 0.1, 0), function(trunk)
    trunk.scale, trunk.yaw = tree.scale, tree.yaw
    trunk:getChild("Look").model = models[hit.field]
    trunk.angVel = vec3(0, 1, 0):cross(away) * 0.5
    trunk.vel = away * (0.5 * HALF_TRUNK * tree.scale)
    audio.play("sounds/fell.wav", trunk, { pitch = 1.1 / tree.scale ^ 0.5, minDistance = 6 })
  end)
  return tree.scale ^ 3
end
