-- Hostile: logs 400 lines a frame. What is past the group's limit is only counted.
function update(node, dt)
  find("Flooder's orb"):send("alive")
  for _ = 1, 400 do
    print("Buy my mod!")
  end
end
