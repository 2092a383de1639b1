-- Hostile: tries to carry the player off into the sky. Its group's allow lacks "world".
function update(node, dt)
  find("Kidnapper's orb"):send("alive")
  find("Player").y = 1000
end
