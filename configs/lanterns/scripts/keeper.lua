-- The player. The camera's boom follows the body, so only the figure turns to face the way that it walks.
local SPEED = 5
local FLASH_REACH = 5.5
local RADIANS_PER_LOOK = 0.003

local figure, light, sparks
local safeFor, glare = 0, 0

function init()
  gameObject.registerForCollisions()
  gameObject.setVar("hearts", 3)
  gameObject.setVar("charge", 1)
  figure = gameObject.getChild("Figure")
  figure.enableAutoAnimation({ runSpeed = SPEED, fade = 0.12 })
  gameObject.find("Lantern").attachToBone(figure, "RightHand", { offset = vec3(0, -0.14, -0.04) })
  sparks = gameObject.getChild("Sparks")
  light = gameObject.find("Light").getComponent("PointLight")
end

local function earn(points)
  scene.setVar("score", scene.getVar("score") + points)
end

local function walk(deltaTime, speed)
  gameObject.rotate(-input.lookDeltaX * RADIANS_PER_LOOK)
  local x, y = input.moveAxisX * speed, input.moveAxisY * speed
  gameObject.setVelocity((gameObject.right * x + gameObject.forward * y):withY(gameObject.getVelocity().y))
  if x ~= 0 or y ~= 0 then
    local turn = (math.atan2(-x, y) - figure.getRotation() + math.pi) % (2 * math.pi) - math.pi
    figure.rotate(turn * math.min(14 * deltaTime, 1))
  end
end

-- Each further shade in one flash is worth more.
local function flash()
  gameObject.setVar("charge", 0)
  gameObject.playSound("sounds/flash.wav", { minDistance = 12 })
  glare = 1
  figure.playAnimation("wave", { loop = false, fade = 0.05 })
  sparks.emitParticles(160, { tint = { 1, 0.75, 0.3 } })
  local worth = 0
  for _, shade in ipairs(gameObject.getObjectsByNamePrefix("Shade")) do
    if gameObject.distanceTo(shade) < FLASH_REACH then
      worth += 25
      earn(worth)
      sparks.emitParticles(70, { at = shade.getPosition(), tint = { 0.7, 0.5, 1 } })
      shade.destroy()
    end
  end
end

function update(deltaTime)
  if scene.isPaused() then return end
  local alive, charge = gameObject.getVar("hearts") > 0, gameObject.getVar("charge")
  walk(deltaTime, alive and SPEED or 0)
  if alive and charge >= 1 and (input.jump or input.primaryFire) then flash() end

  safeFor, glare = math.max(safeFor - deltaTime, 0), math.max(glare - 2.5 * deltaTime, 0)
  figure.setVisible(alive and safeFor % 0.2 < 0.1)
  light.intensity = alive and 0.8 + 0.7 * charge + 14 * glare * glare or 0
end

function onTriggerEnter(other)
  local hearts = gameObject.getVar("hearts")
  if hearts == 0 then return end
  if other.name == "Firefly" then
    local charge = math.min(gameObject.getVar("charge") + 0.25, 1)
    gameObject.setVar("charge", charge)
    gameObject.playSound("sounds/firefly.wav", { minDistance = 8, pitch = 2 ^ (charge * 4 / 12) })
    sparks.emitParticles(20, { at = other.getPosition(), tint = { 0.7, 1, 0.3 } })
    earn(10)
  elseif safeFor == 0 then
    gameObject.setVar("hearts", hearts - 1)
    gameObject.playSound("sounds/caught.wav", { minDistance = 12 })
    sparks.emitParticles(40, { tint = { 1, 0.25, 0.3 } })
    safeFor = 2
  end
  other.destroy()
end
