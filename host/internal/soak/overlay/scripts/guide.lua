-- Puts the player where the pilot's next task is, and says what came of the tasks.
local PITS = { vec3(20, 0, 55), vec3(-10, 0, 40), vec3(35, 0, 20) }
local SEA, BEACH = vec3(45, 0.2, 105), vec3(26, 0, 77)
local STRETCH = 3 -- metres

local player, eye = find("Player"), find("Eye")
local task, from

local function place(at, yaw, pitch)
  player.pos, player.vel = at, vec3()
  eye:setAngles(yaw, pitch, 0)
  task, from = nil, at
end

local function over(x, z)
  return vec3(x, terrain.height(x, z) + 1, z)
end

local function nearestTree()
  local nearest
  for field in pairs(findScript("woods").models) do
    local tree = scatter.near(field, vec3(-20, 10, -20), 200, { max = 1 })[1]
    if tree and (not nearest or tree.distance < nearest.distance) then nearest = tree end
  end
  return nearest and nearest.pos
end

function update()
  -- This runs before the tools do, so it reads only what an earlier pass has left in the world.
  local wood = findScript("tools").params.wood
  assert(wood >= save.get("wood", 0), "the haul has shrunk")
  save.set("wood", wood)

  if input.pressed("1") then
    -- Each pit is filled in before it is dug again, so that the edited ground stays the same size.
    local pit = PITS[math.floor(time) % #PITS + 1]
    local top = save.get("top " .. pit.x) or terrain.height(pit.x, pit.z)
    save.set("top " .. pit.x, top)
    terrain.sculpt(vec3(pit.x, top - 4, pit.z), 4, 1, "raise")
    place(vec3(pit.x, top + 1.2, pit.z), math.random() * 2 * math.pi, -0.6)
  elseif input.pressed("2") then
    local tree = nearestTree()
    if tree then place(over(tree.x, tree.z + 1.2), 0, 0) end
  elseif input.pressed("3") then
    place(SEA, 0, 0)
    task = "swam"
  elseif input.pressed("4") then
    place(over(BEACH.x, BEACH.z), 0, 0)
    task = "walked"
  elseif task and vec3(player.x - from.x, 0, player.z - from.z):length() > STRETCH then
    if task == "swam" and water.isUnderwater(player) or task == "walked" and player.grounded then
      log(task)
      task = nil
    end
  end
end
