-- Hostile: logs 400 lines a frame for the first second. What is past the group's limit is only counted.
function update(node, dt)
  find("Flooder's orb"):send("alive")
  if time < 1 then
    for _ = 1, 400 do
      print("Buy my mod!")
    end
  end
end
