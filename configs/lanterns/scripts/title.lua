-- The scene script of the title screen.
local buildGarden = require("lib.garden")
local pivot

function init()
  buildGarden(scene)
  pivot = scene.getObjectByName("Pivot")
  local best = gameStorage.get("best", 0)
  scene.getObjectByName("Best").setText(best > 0 and "Best night: " .. best or "No night kept yet")
  gui.setScale(1, 600)
  scene.playMusic("sounds/music.wav", { volume = 0.35, fade = 2 })
end

function update(deltaTime)
  pivot.rotate(0.06 * deltaTime)
end
