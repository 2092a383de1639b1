-- A lander. Its engine pushes along its own +Y, and it turns by reaction wheels.
defaults = {
  thrust = 22, --@units m/s²
  turnSpeed = 2.5, --@units rad/s
  destination = "Pebble",
}

local flight, autopilot = require("scripts/flight"), require("scripts/autopilot")

local REACH = 8 -- m from which it can be boarded
local WARPS = { 1, 5, 10, 50, 100, 1000, 10000, 100000 }
local HOLDS = {
  function(now) return now.up end,
  function(now) return now.east end,
  function(now) return now.vel end,
  function(now) return -now.vel end,
}

local player, flame, hold, plan
aboard = false

function start(node)
  player, flame = find("Player"), node:getChild("Flame")
  flame.visible = false
end

local function board(node)
  if aboard and node.grounded then
    local up = flight.of(node).up
    player.pos, player.vel = node.pos + up * 2 + node:worldRight() * 4, vec3()
  elseif aboard or player.pos:distance(node.pos) > REACH then
    return
  end
  aboard, plan = not aboard, nil
  player.enabled = not aboard
  find(aboard and "Chase" or "Eye"):setCamera{ active = true }
  if aboard then
    log("Space burns, and WASD turns. 1 to 4 hold up, east, prograde and retrograde. X and Z change the warp, and M shows the map.")
    log("G lets the autopilot fly to " .. params.destination .. ".")
  end
end

local function shiftWarp(by)
  local warp, level = space.warp(), 1
  while WARPS[level] < warp do level += 1 end
  log("Warp " .. space.warp(WARPS[math.clamp(level + by, 1, #WARPS)]))
end

function update(node)
  if input.pressed("e") then board(node) end
  if input.pressed("x") then shiftWarp(1) end
  if input.pressed("z") then shiftWarp(-1) end
  if not aboard then return end
  if input.pressed("g") then plan, hold = not plan and autopilot(node, params.destination) or nil, nil end
  for key, heading in ipairs(HOLDS) do
    if input.pressed(tostring(key)) then hold, plan = heading, nil end
  end
end

-- Turns toward a direction, and returns the cosine of the angle that is left.
local function point(node, direction)
  if direction:lengthSquared() == 0 then return 0 end
  local nose, wanted = node:worldUp(), direction:normalized()
  node.angVel = nose:cross(wanted):normalized() * math.min(nose:angleTo(wanted) * 8, params.turnSpeed)
  return nose:dot(wanted)
end

-- Returns the acceleration that the pilot asks of the engine.
local function steer(node)
  local right, forward = input.axis2("move")
  if right ~= 0 or forward ~= 0 then
    local camera = find("Chase")
    hold, node.angVel = nil, (camera:worldForward() * right - camera:worldRight() * forward) * (params.turnSpeed / 2)
  elseif hold then
    point(node, hold(flight.of(node)))
  elseif not node.grounded then
    node.angVel = vec3()
  end
  if not input.key("space") then return 0 end
  space.warp(1)
  return params.thrust
end

function fixedUpdate(node)
  local push = 0
  if plan then
    local wanted = plan(flight.of(node))
    if not wanted then
      plan = nil
    elseif point(node, wanted) > 0.95 then
      push = math.min(wanted:length(), params.thrust)
    end
  elseif aboard then
    push = steer(node)
  end
  flame.visible, flame.scale_y = push > 0.1, 1.5 + 3 * push / params.thrust
  if push > 0.01 then node:applyForce(node:worldUp() * (push * node:getComponent("RigidBody").mass)) end
end
