-- Drives a chassis on four wheel joints. Move steers and accelerates, and jump is the handbrake.
defaults = {
  active = false,
  topSpeed = 22, --@units m/s
  torque = 450, --@units N·m
  brakeTorque = 1200, --@units N·m
  lock = 0.55, --@units rad
}

local WHEEL_RADIUS, WHEELBASE, HALF_TRACK = 0.4, 2.6, 0.97
local ROLLING_TORQUE = 25
-- Steering is held to this sideways acceleration, so that the car neither spins nor rolls.
local MOST_CORNERING = 7

local wheels = {}
local steering = 0

function setActive(on)
  params.active = on
end

function start(node)
  for index, name in ipairs({ "FrontLeft", "FrontRight", "RearLeft", "RearRight" }) do
    wheels[index] = { joint = node:find(name):getComponent("Joint"), front = index <= 2, side = index % 2 == 1 and -1 or 1 }
  end
end

-- Returns the speed that the motors aim for, and the torque that they may use.
local function pedals(throttle, speed, handbrake)
  if handbrake or throttle * speed < -0.5 then return 0, params.brakeTorque end
  if throttle == 0 then return 0, math.abs(speed) < 0.5 and params.brakeTorque or ROLLING_TORQUE end
  return throttle > 0 and params.topSpeed or -params.topSpeed / 3, math.abs(throttle) * params.torque
end

-- Writing a field costs physics some work, so a parked car writes none.
local function set(joint, field, number)
  if joint[field] ~= number then joint[field] = number end
end

function fixedUpdate(node, dt)
  local turn, throttle, handbrake = 0, 0, true
  if params.active then
    turn, throttle = input.axis2("move")
    handbrake = input.action("jump")
  end
  local speed = node.vel:dot(node:worldForward())
  local lock = math.min(params.lock, WHEELBASE * MOST_CORNERING / math.max(speed * speed, 1))
  steering = math.approach(steering, -turn * lock, 2 * dt)
  local curvature = math.tan(steering) / WHEELBASE
  local wanted, torque = pedals(throttle, speed, handbrake)
  for _, wheel in ipairs(wheels) do
    -- The inner wheel runs on a smaller circle, so it turns further.
    if wheel.front then set(wheel.joint, "steer", math.atan(WHEELBASE * curvature / (1 + wheel.side * HALF_TRACK * curvature))) end
    set(wheel.joint, "motorSpin", -wanted / WHEEL_RADIUS)
    set(wheel.joint, "motorTorque", torque)
  end
end
