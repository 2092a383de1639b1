-- Rolls round the island after the gems. It plays by itself until a key is pressed.
defaults = {
  speed = 5, -- m/s
  reach = 0.9, -- metres from which a gem is taken
  range = 5.5, -- metres from the middle within which gems appear
}

local GRIP = 5 -- how quickly the velocity follows the keys, in 1/s
local GOLDEN_ANGLE = 2.39996

local gems, home
local placed, score, frames = 0, 0, 0
local steered = false

local function axis(negative, positive)
  return (input.key(positive) and 1 or 0) - (input.key(negative) and 1 or 0)
end

local function place(gem)
  placed = placed + 1
  local distance = params.range * (0.4 + 0.6 * (placed * 0.37 % 1))
  gem.x = math.cos(placed * GOLDEN_ANGLE) * distance
  gem.z = math.sin(placed * GOLDEN_ANGLE) * distance + 1.5
end

local function nearest(node)
  local best, least = nil, math.huge
  for _, gem in ipairs(gems) do
    local distance = math.sqrt((gem.x - node.x) ^ 2 + (gem.z - node.z) ^ 2)
    if distance < least then
      best = gem
      least = distance
    end
  end
  return best, least
end

function start(node)
  home = node.pos
  gems = {}
  for number = 1, 5 do
    gems[number] = find("Gem " .. number)
    place(gems[number])
  end
  log("WASD rolls the ball. Each pillar holds up the orb of one mod, and lets it fall when that mod is stopped.")
end

function update(node, dt)
  for number, gem in ipairs(gems) do
    gem.yaw = time * 2 + number
    gem.y = 0.7 + math.sin(time * 3 + number) * 0.12
  end
  local gem, distance = nearest(node)
  if distance < params.reach then
    score = score + 1
    place(gem)
  end
  frames = frames + 1
  if frames % 300 == 0 then
    log(string.format("%d frames played, %d gems taken, %.1f m above the lawn", frames, score, node.y))
  end
end

function fixedUpdate(node, dt)
  local across, down = axis("a", "d"), axis("w", "s")
  steered = steered or across ~= 0 or down ~= 0
  if not steered then
    local gem = nearest(node)
    across = gem.x - node.x
    down = gem.z - node.z
  end
  local scale = params.speed / math.max(math.sqrt(across * across + down * down), 1)
  local grip = math.min(1, GRIP * dt)
  node.vx = node.vx + (across * scale - node.vx) * grip
  node.vz = node.vz + (down * scale - node.vz) * grip
  if node.y < -6 then
    node.pos = home
    node.vel = vec3(0, 0, 0)
  end
end
