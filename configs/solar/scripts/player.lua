-- Walks on a ball. The body stands along its up, and its child "Eye" looks about.
defaults = {
  walkSpeed = 5, --@units m/s
  sprintSpeed = 12, --@units m/s
  jumpSpeed = 5, --@units m/s
}

local MOUSE_SPEED, TURN_SPEED, STEEPEST_PITCH = 0.0025, 2, 1.55
local GROUND_RESPONSE, AIR_RESPONSE = 14, 2

local eye
local mouseLocked = false

function start(node)
  eye = node:getChild("Eye")
  log("WASD walks, shift sprints and space jumps. Click to look with the mouse, or use the arrow keys. E boards the ship.")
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

function fixedUpdate(node, dt)
  local up, side = node.up, eye:worldRight()
  local right, forward = input.axis2("move")
  local wanted = (up:cross(side) * forward + side * right) * (input.action("sprint") and params.sprintSpeed or params.walkSpeed)
  local climb = node.vel:dot(up)
  local pace = ease(node.vel - up * climb, wanted, node.grounded and GROUND_RESPONSE or AIR_RESPONSE, dt)
  if node.grounded and input.justPressed("jump") then climb = params.jumpSpeed end
  node.vel = pace + up * climb
end
