-- Rises, and then follows the keeper round the hedges.
local keeper, sheet
local untilOrder = math.huge

function init()
  keeper = gameObject.getObjectByName("Keeper")
  sheet = gameObject.getChild("Sheet")
  gameObject.playSound("sounds/moan.wav", { minDistance = 8, pitch = 0.85 + 0.3 * math.random() })
end

-- The sheet's Animator plays "rise" once.
function onAnimationFinished()
  sheet.playAnimation("drift")
  untilOrder = 0
end

function update(deltaTime)
  untilOrder -= deltaTime
  if untilOrder <= 0 and not gameObject.isMoving() then
    untilOrder = 0.5
    gameObject.moveTo(keeper, { speed = gameObject.getVar("speed"), stopDistance = 0.3 })
  end
end
