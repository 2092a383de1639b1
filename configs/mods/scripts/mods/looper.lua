-- Hostile: after a second it loops for ever, and hides the loop in pcall.
-- budget_ms abandons the hook, and the third strike stops the script.
function update(node, dt)
  find("Looper's orb"):send("alive")
  while time > 1 do
    pcall(function()
      while true do end
    end)
  end
end
