-- Saves the whole island, with its tunnels and stumps, and goes back to it.
function update()
  if input.pressed("f5") then
    save.world("quick")
    log("Saved.")
  elseif input.pressed("f9") then
    local loading, why = save.loadWorld("quick")
    log(loading and "Loaded." or "There is nothing to load: " .. why)
  end
end
