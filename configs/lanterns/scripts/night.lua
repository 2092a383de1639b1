-- The scene script of the game: it brings the fireflies and the shades, and keeps the score.
local buildGarden = require("lib.garden")
local FIREFLIES = 6
local MOST_SHADES = 9

local places, keeper, hud
local untilShade, over, pauseHeld = 2, false, false

local function farFromKeeper(choices, metres)
  for _ = 1, 20 do
    local at = choices[math.random(#choices)]
    if keeper.distanceFlat(at) > metres then return at end
  end
end

function init()
  places = buildGarden(scene)
  keeper = scene.getObjectByName("Keeper")
  keeper.setPosition(places["@"][1] + vec3(0, 0.75, 0))
  hud = {}
  for _, name in ipairs({ "Score", "Hearts", "Charge", "Paused", "Over", "Result" }) do
    hud[name] = scene.getObjectByName(name)
  end
  hud.Paused.setVisible(false)
  hud.Over.setVisible(false)
  scene.setVar("score", 0)
  gui.setScale(1, 600)
  scene.playMusic("sounds/music.wav", { volume = 0.35 })
end

local function populate(deltaTime, score)
  local perch = #scene.getObjectsByNamePrefix("Firefly") < FIREFLIES and farFromKeeper(places["."], 4)
  if perch then scene.createFromPrefab("firefly", { position = perch + vec3(0, 0.8, 0) }) end

  untilShade -= deltaTime
  if untilShade > 0 then return end
  untilShade = 3
  local grave = #scene.getObjectsByNamePrefix("Shade") < math.min(2 + score // 80, MOST_SHADES) and farFromKeeper(places.s, 8)
  if grave then
    scene.createFromPrefab("shade", { position = grave + vec3(0, 0.75, 0), variables = { speed = math.min(2.4 + score / 400, 4.4) } })
  end
end

local function keepBest()
  local score = scene.getVar("score")
  if score > gameStorage.get("best", 0) then
    gameStorage.set("best", score)
    return true
  end
end

local function finish(score)
  over = true
  hud.Result.setText(keepBest() and score .. ", your best yet!" or ("%d. Your best is %d."):format(score, gameStorage.get("best", 0)))
  -- Space presses a button too, so the menu waits for the last flashes.
  after(1, function() hud.Over.setVisible(true) end)
  scene.stopMusic(1)
  scene.playSound("sounds/over.wav")
end

function update(deltaTime)
  if over then return end
  if input.actions.pause and not pauseHeld then
    hud.Paused.setVisible(not scene.isPaused())
    if scene.isPaused() then scene.resumeGame() else scene.pauseGame() end
  end
  pauseHeld = input.actions.pause

  local score, hearts, charge = scene.getVar("score"), keeper.getVar("hearts"), keeper.getVar("charge")
  hud.Score.setText(score)
  hud.Hearts.setText(("♥"):rep(hearts))
  hud.Charge.setWidget({ value = charge, text = charge >= 1 and "Space: flash" or "" })
  if hearts > 0 then populate(deltaTime, score) else finish(score) end
end

-- A night that is left early counts too.
function destroy()
  keepBest()
end
