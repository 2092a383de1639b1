-- Walks where the camera looks. Jump, sprint and crouch do as they say.
defaults = {
  active = false,
  speed = 5, --@units m/s
  jumpSpeed = 5.5, --@units m/s
}

local STANDING, CROUCHED = 1.8, 1.1
local GROUND_RESPONSE, AIR_RESPONSE, TURN_RATE = 14, 3, 12
-- A jump counts if it was pressed this many ticks before landing, or after leaving a ledge.
local GRACE_TICKS = 6

local sinceGround = 0

function setActive(on)
  params.active = on
end

local function wish()
  if not params.active then return vec3() end
  local right, forward = input.axis2("move")
  local yaw = input.aimYaw() or 0
  local pace = input.action("crouch") and 0.5 or input.action("sprint") and 1.7 or 1
  return (dirFromYaw(yaw) * forward + dirFromYaw(yaw - math.pi / 2) * right) * (params.speed * pace)
end

local function setHeight(node, height)
  if node.height == height then return end
  node.height = height
  node:getChild("Figure").scale_y = height / 2
  node:getChild("Focus").y = height / 2 - 0.4
end

function fixedUpdate(node, dt)
  local wanted = wish()
  local pace = ease(vec3(node.vx, 0, node.vz), wanted, node.grounded and GROUND_RESPONSE or AIR_RESPONSE, dt)
  if wanted == vec3() and pace:length() < 0.1 then pace = vec3() end
  -- Writing nothing lets an idle walker sleep.
  if pace.x ~= node.vx or pace.z ~= node.vz then
    node.vx, node.vz = pace.x, pace.z
  end
  if wanted ~= vec3() then node:turnTowards(node.worldPos + wanted, TURN_RATE * dt) end

  sinceGround = node.grounded and 0 or sinceGround + 1
  if params.active and sinceGround <= GRACE_TICKS and input.buffered("jump", GRACE_TICKS) and input.consume("jump") then
    node.vy = params.jumpSpeed
    sinceGround = GRACE_TICKS
  end

  if params.active and input.action("crouch") then
    setHeight(node, CROUCHED)
  elseif node.height < STANDING and not spherecast(node.worldPos, node.up, 0.4, STANDING - CROUCHED / 2 - 0.4) then
    setHeight(node, STANDING)
  end
end
