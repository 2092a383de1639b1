-- Rises, and then follows the keeper round the hedges.
local RISING = 0.8

local keeper, sheet
local age, nextOrder = 0, RISING

function init()
  keeper = gameObject.getObjectByName("Keeper")
  sheet = gameObject.getChild("Sheet")
  gameObject.playSound("sounds/moan.wav", { minDistance = 8, pitch = 0.85 + 0.3 * math.random() })
end

function update(deltaTime)
  age += deltaTime
  sheet.setScale(math.min(0.05 + age / RISING, 1))
  sheet.y = 0.1 + 0.1 * math.sin(4 * age)
  if age >= nextOrder and not gameObject.isMoving() then
    nextOrder = age + 0.5
    gameObject.moveTo(keeper, { speed = gameObject.getVar("speed"), stopDistance = 0.3 })
  end
end
