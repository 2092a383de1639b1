-- Well behaved: fireflies that trail the player. It shares a process with the
-- looper and the hoarder, and keeps its state while both are stopped.
defaults = { count = 12 }

local flies = {}
local frames = 0

function start(node)
  for _ = 1, params.count do
    spawn("firefly", vec3(0, 2, 0), function(fly)
      flies[#flies + 1] = fly
    end)
  end
end

function update(node, dt)
  find("Fireflies' orb"):send("alive")
  local player = find("Player").pos
  for number, fly in ipairs(flies) do
    local angle = time * 2 + number * 2 * math.pi / #flies
    local goal = player + vec3(math.cos(angle) * 1.3, 0.8 + math.sin(angle * 3) * 0.25, math.sin(angle) * 1.3)
    fly.pos = fly.pos + (goal - fly.pos) * math.min(1, 6 * dt)
  end
  frames = frames + 1
  if frames % 300 == 0 then
    log(string.format("%d fireflies have flown for %d frames", #flies, frames))
  end
end
