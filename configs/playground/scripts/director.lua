-- Sets the playable things out, hands the controls to one of them, and follows it with the camera.
local CAST = {
  { prefab = "walker", at = vec3(0, 0.95, 6), distance = 6, help = "WASD walks, shift sprints, C crouches and space jumps." },
  { prefab = "car", at = vec3(5, 0.7, 3), distance = 9, help = "WASD drives and space is the handbrake." },
  { prefab = "rocket", at = vec3(15, 0.2, -16), distance = 24, help = "Space launches and then drops each stage. WASD tilts." },
}
local MOUSE_SPEED, TURN_SPEED, STEEPEST_PITCH = 0.0025, 2, 1.4
local CAMERA_RADIUS = 0.3

local playing = 1
local yaw, pitch, mouseLocked = 0, -0.2, false

local function handOver(index)
  playing = index
  for place, member in ipairs(CAST) do
    if member.root then member.root:getScript(member.prefab).setActive(place == index) end
  end
  log(CAST[index].help)
end

local function setOut(member)
  if member.root then destroy(member.root) end
  member.root = nil
  spawn(member.prefab, member.at, function(root)
    member.root = root
    after(0, function() root:getScript(member.prefab).setActive(CAST[playing] == member) end)
  end)
end

function start()
  for _, member in ipairs(CAST) do setOut(member) end
  spawn("lift", vec3(-11, 0.05, -7.9))
  log("1 is the walker, 2 the car and 3 the rocket; R puts yours back. Click to look with the mouse, or use the arrow keys.")
  log(CAST[playing].help)
end

local function look(dt)
  if input.clicked(0) or input.pressed("escape") then
    mouseLocked = input.clicked(0)
    input.setMouseLocked(mouseLocked)
  end
  local across, down = 0, 0
  if mouseLocked then across, down = input.mouse_delta() end
  yaw += input.axis("right", "left") * TURN_SPEED * dt - across * MOUSE_SPEED
  pitch = math.clamp(pitch + input.axis("down", "up") * TURN_SPEED * dt - down * MOUSE_SPEED, -STEEPEST_PITCH, STEEPEST_PITCH)
end

function update(_, dt)
  look(dt)
  for index = 1, #CAST do
    if input.pressed(tostring(index)) then handOver(index) end
  end
  local root = CAST[playing].root
  if root and (input.pressed("r") or root.y < -100) then setOut(CAST[playing]) end
end

function lateUpdate(node)
  local member = CAST[playing]
  if not member.root then return end
  local focus, back = member.root:find("Focus").worldPos, -dirFromYaw(yaw, pitch)
  local wall = spherecast(focus, back, CAMERA_RADIUS, member.distance, { ignore = member.root, ignoreChildren = true, ignoreStart = true })
  node.pos = focus + back * (wall and wall.distance or member.distance)
  node:setAngles(yaw, pitch, 0)
end
