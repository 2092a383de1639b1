-- On a panel of buttons, each of which does what its name says.
local ACTIONS = {
  Play = function() scene.loadScene("night") end,
  Again = scene.restart,
  Title = function() scene.loadScene("main") end,
  Quit = app.quit,
  Resume = function()
    scene.resumeGame()
    gameObject.setVisible(false)
  end,
}

function onClick(button)
  local action = ACTIONS[button.name]
  if action then
    scene.playSound("sounds/firefly.wav", { track = "UI", volume = 0.4, pitch = 0.75 })
    action()
  end
end
