local step = 2

function start()
  save.set("starts", save.get("starts", 0) + 1)
  log("start " .. save.get("starts") .. " in " .. os.date("%Y"))
end

function update(node, dt)
  node.x += step * dt
  node.y = os.clock()
  if input.pressed("d") then log("d at step " .. step) end
  if input.pressed("q") then app.quit() end
end
