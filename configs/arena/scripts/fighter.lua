-- A control script: the server runs it for each of its player's commands, and that player's side predicts it.
local SPEED, JUMP = 7, 5.6
-- The seconds from one shot to the next. Each is a little more than the weapon's cooldown, so that none is refused.
local RIFLE, ROCKET = 0.2, 1.25
-- A new fighter keeps facing the middle for so long, until its player's camera has taken that for its own.
local SETTLING = 0.5

local age, untilShot, grabHeld = 0, 0, false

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
  age += deltaTime
  if age > SETTLING then gameObject.setRotation(yaw, 0, 0) end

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
