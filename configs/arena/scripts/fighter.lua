-- A control script: the server runs it for each of its player's commands, and that player's side predicts it.
local SPEED, JUMP = 7, 5.6
-- The seconds from one shot to the next. Each is a little more than the weapon's cooldown, so that none is refused.
local RIFLE, ROCKET = 0.2, 1.25

local settled, walked, untilShot, grabHeld = false, 0, 0, false

local function shoot(weapon, pause)
  multiplayer.fire(weapon)
  untilShot = pause
end

function update(deltaTime)
  -- An aim's yaw is measured from +Z, and an object faces -Z. Solo play has no aim, so there the camera gives it.
  local yaw = gameObject.getRotation()
  if input.aimYaw then
    yaw = input.aimYaw + math.pi
  elseif not multiplayer.getTemplate(gameObject.id) then
    yaw = scene.getActiveCamera().getRotation()
  end
  -- A new fighter faces the middle until its player's camera has turned that way too, or it has walked a while.
  if not settled then
    if input.moveAxisX ~= 0 or input.moveAxisY ~= 0 then walked += deltaTime end
    settled = walked > 0.5 or math.cos(yaw - gameObject.getRotation()) > 0.95
  end
  if settled then gameObject.setRotation(yaw, 0, 0) end

  local walk = vec3(input.moveAxisX, 0, -input.moveAxisY):rotatedY(yaw) * SPEED
  local rise = input.jump and gameObject.isGrounded() and JUMP or gameObject.getVelocity().y
  gameObject.setVelocity(walk.x, rise, walk.z)

  untilShot -= deltaTime
  if untilShot <= 0 and input.actions.rocket then
    shoot("rocket", ROCKET)
  elseif untilShot <= 0 and input.primaryFire then
    shoot("rifle", RIFLE)
  end

  if input.actions.grab and not grabHeld then multiplayer.sendAction("grab", { pitch = input.aimPitch }) end
  grabHeld = input.actions.grab == true
end
