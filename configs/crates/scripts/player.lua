-- Walks, looks and throws in first person. The body never turns: the child
-- "Eye" carries the camera and both of its angles.
defaults = {
  walkSpeed = 4.5, -- m/s
  sprintSpeed = 8, -- m/s
  jumpSpeed = 5, -- m/s
  throwSpeed = 20, -- m/s
  mouseSpeed = 0.0025, -- radians a pixel
  turnSpeed = 2, -- radians a second, with the arrow keys
}

local GRAVITY = 9.81
local STEEPEST_PITCH = 1.5
local GROUND_GRIP, AIR_GRIP = 14, 3 -- how quickly the velocity follows the keys, in 1/s
local ARM, BALL_RADIUS = 0.7, 0.2 -- the arm reaches past the player's own capsule
local LONGEST_AIM = 25

local eye, home
local yaw, pitch = 0, 0
local mouseLocked, wantsJump = false, false

local function axis(negative, positive)
  return (input.key(positive) and 1 or 0) - (input.key(negative) and 1 or 0)
end

local function facing(tilt)
  return vec3(-math.sin(yaw) * math.cos(tilt), math.sin(tilt), -math.cos(yaw) * math.cos(tilt))
end

local function look(dt)
  yaw = yaw + axis("right", "left") * params.turnSpeed * dt
  pitch = pitch + axis("down", "up") * params.turnSpeed * dt
  if mouseLocked then
    local across, down = input.mouse_delta()
    yaw = yaw - across * params.mouseSpeed
    pitch = pitch - down * params.mouseSpeed
  end
  pitch = math.max(-STEEPEST_PITCH, math.min(STEEPEST_PITCH, pitch))
  eye.yaw = yaw
  eye.pitch = pitch
end

local function throw(node)
  local head = node.pos + eye.pos
  if raycast(head, facing(0), ARM + BALL_RADIUS) then
    return -- The ball would start inside whatever is in the way.
  end
  -- Loft the ball by as much as it will drop on its way to what is in the sight.
  local target = raycast(head, facing(pitch), LONGEST_AIM)
  local flightTime = (target and target.distance or LONGEST_AIM) / params.throwSpeed
  local velocity = facing(pitch) * params.throwSpeed + vec3(0, GRAVITY * flightTime / 2, 0)
  spawn("ball", head + facing(0) * ARM + vec3(0, -BALL_RADIUS, 0), function(ball)
    ball.vel = velocity
  end)
end

function start(node)
  eye = find("Eye")
  home = node.pos
  yaw = eye.yaw
  pitch = eye.pitch
  log("WASD walks, shift sprints, space jumps. Click to look with the mouse and Escape to let go, or use the arrow keys.")
  log("Click or press F to throw a ball. R stacks the crates again.")
end

function update(node, dt)
  local clicked = input.clicked(0)
  look(dt)
  if input.pressed("f") or (clicked and mouseLocked) then
    throw(node)
  end
  if input.pressed("escape") then
    mouseLocked = false
    input.unlockMouse()
  elseif clicked then
    mouseLocked = true
    input.lockMouse()
  end
  -- A fast display has frames with no tick, so the press is kept for the next one.
  wantsJump = wantsJump or input.pressed("space")
end

function fixedUpdate(node, dt)
  local right, ahead = axis("a", "d"), axis("s", "w")
  local speed = input.key("shift") and params.sprintSpeed or params.walkSpeed
  if right ~= 0 and ahead ~= 0 then
    speed = speed / math.sqrt(2)
  end
  local sin, cos = math.sin(yaw), math.cos(yaw)
  local grip = math.min(1, (node.grounded and GROUND_GRIP or AIR_GRIP) * dt)
  node.vx = node.vx + ((right * cos - ahead * sin) * speed - node.vx) * grip
  node.vz = node.vz + ((-right * sin - ahead * cos) * speed - node.vz) * grip

  if wantsJump and node.grounded then
    node.vy = params.jumpSpeed
  end
  wantsJump = false

  if node.y < -20 then
    node.pos = home
    node.vel = vec3(0, 0, 0)
  end
end
