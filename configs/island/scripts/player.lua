-- Walks, swims and looks in first person. The body never turns: its child "Eye" does.
defaults = {
  walkSpeed = 5, --@units m/s
  sprintSpeed = 9, --@units m/s
  jumpSpeed = 5.5, --@units m/s
  stroke = 11, --@units m/s²
}

local MOUSE_SPEED, TURN_SPEED, STEEPEST_PITCH = 0.0025, 2, 1.55
local GROUND_RESPONSE, AIR_RESPONSE = 14, 3
local JUMP_GRACE_TICKS = 6
local DIVING_PITCH = -0.5

local eye, home
local mouseLocked = false

function start(node)
  eye = node:getChild("Eye")
  if not script.restarted then node.y = terrain.height(node.x, node.z) + node.height / 2 end
  home = node.pos
end

function update(_, dt)
  if input.clicked(0) or input.pressed("escape") then
    mouseLocked = input.clicked(0)
    input.setMouseLocked(mouseLocked)
  end
  local across, down = 0, 0
  if mouseLocked then across, down = input.mouse_delta() end
  eye.yaw += input.axis("right", "left") * TURN_SPEED * dt - across * MOUSE_SPEED
  eye.pitch = math.clamp(eye.pitch + input.axis("down", "up") * TURN_SPEED * dt - down * MOUSE_SPEED, -STEEPEST_PITCH, STEEPEST_PITCH)
end

-- The water does the floating and the slowing; this adds only the strokes.
local function swim(node, right, forward, dt)
  local submerged = water.isUnderwater(eye.worldPos)
  local ahead = (submerged or eye.pitch < DIVING_PITCH) and eye:worldForward() or dirFromYaw(eye.yaw)
  local way = ahead * forward + dirFromYaw(eye.yaw - math.pi / 2) * right
  if submerged and input.action("jump") then way += vec3(0, 1, 0) end
  node.vel += way * (params.stroke * dt)
end

function fixedUpdate(node, dt)
  if node.parent then return end -- at the boat's helm
  local right, forward = input.axis2("move")
  if not node.grounded and water.isUnderwater(node) or water.isUnderwater(eye.worldPos) then return swim(node, right, forward, dt) end
  local speed = input.action("sprint") and params.sprintSpeed or params.walkSpeed
  local wanted = (dirFromYaw(eye.yaw) * forward + dirFromYaw(eye.yaw - math.pi / 2) * right) * speed
  local pace = ease(vec3(node.vx, 0, node.vz), wanted, node.grounded and GROUND_RESPONSE or AIR_RESPONSE, dt)
  node.vx, node.vz = pace.x, pace.z
  if node.grounded and input.buffered("jump", JUMP_GRACE_TICKS) and input.consume("jump") then node.vy = params.jumpSpeed end
  if node.y < -100 then node.pos, node.vel = home + vec3(0, 20, 0), vec3() end
end
