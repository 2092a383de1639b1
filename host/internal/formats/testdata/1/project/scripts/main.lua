-- Logs what the stored files hold. This is the one file here that may change.
defaults = { answer = 0 }

local forest
local frames = 0

local function depth(x, z)
  return math.floor(0.5 - terrain.height(x, z))
end

function start(node)
  forest = scatter.create{ asset = "box", halfX = 12, halfZ = 12 }
  if script.restarted then return end
  local shelf, home = find("Shelf"), save.get("home")
  log(("scene: %s, answer %d, density %d, shelf at %d turned %.1f, wood %s"):format(
    scene.mode, params.answer, find("Pool"):getcomponent("WaterVolume").density, shelf.x, shelf.yaw, shelf:hasTag("wood")))
  log(("sculpting: %d deep"):format(depth(10, -10)))
  log(("slot: best %d, %s, z %d, bytes %s, range %s, on %s"):format(
    save.get("best"), home.name, home.at.z, home[7] == "\255\0", home.range == math.huge, home.on))
  log("bindings: " .. table.concat(input.bindings("jump").keys, " "))
  spawn("crate", vec3(50, 9, 50), function(crate)
    log(("prefab: mass %d, loot %s, %s"):format(crate:getcomponent("RigidBody").mass, crate:hasTag("loot"), crate:children()[1].name))
    assert(save.loadWorld("kept"))
  end)
end

-- The walker was on its way, and the crate above a shelf that it passes through.
function update()
  if not script.restarted then return end
  frames += 1
  if frames == 120 then
    log(("world: %d deep, felled %d, frozen %s, warp %d, arrived %s, fell through %s"):format(
      depth(0, 0), #scatter.removed(forest), find("Pool"):getcomponent("WaterVolume").frozen, space.warp(),
      find("Walker").z < 15, find("Crate").y < -2))
    app.quit()
  end
end
