-- Saves the whole island, with its tunnels and stumps, and goes back to it.
function update()
  local tools = findScript("tools")
  if input.pressed("f5") then
    save.world("quick")
    -- A world holds no variables of Lua.
    save.set("haul", tools.haul)
    log("Saved.")
  elseif input.pressed("f9") then
    local loading, why = save.loadWorld("quick")
    log(loading and "Loaded." or "There is nothing to load: " .. why)
  end
end
