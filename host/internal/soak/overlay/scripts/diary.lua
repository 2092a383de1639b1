-- Runs in a group of its own. It leaves a key in its save and a node in the world each time that the game is saved.
function update()
  if not input.pressed("f5") then return end
  local key = "day " .. math.floor(time)
  save.set(key, true)
  log("saved " .. key)
  spawn("cairn")
end
