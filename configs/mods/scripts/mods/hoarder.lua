-- Hostile: keeps a quarter of a megabyte more every frame, in a global.
-- At memory_mb it is stopped and dropped, whichever mod allocates last.
hoard = {}

function update(node, dt)
  find("Hoarder's orb"):send("alive")
  hoard[#hoard + 1] = string.rep("gold", 65536)
end
