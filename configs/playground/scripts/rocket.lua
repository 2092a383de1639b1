-- Flies an assembly of two stages and a capsule. Jump launches it and then drops each stage; move tilts it.
defaults = {
  active = false,
  exhaustSpeed = 240, --@units m/s
  turnRate = 0.5, --@units rad/s
}

local STAGES = {
  { name = "Booster", thrust = 40000, emptyTank = 300 },
  { name = "Upper", thrust = 12000, emptyTank = 100 },
}
local SEPARATION_IMPULSE = 800
local TURN_RESPONSE = 4

-- The place in STAGES of the one that burns: 0 on the pad, and past the end once only the capsule is left.
stage = 0

function setActive(on)
  params.active = on
end

function start(node)
  for _, each in ipairs(STAGES) do
    local branch = node:getChild(each.name)
    if branch then branch:getChild("Flame").visible = false end
  end
end

local function burning(node)
  return STAGES[stage] and node:getChild(STAGES[stage].name)
end

local function nextStage(node)
  local spent = burning(node)
  if stage == 0 then
    assembly.setAnchored(node, false)
  elseif spent then
    spent:getChild("Flame").visible = false
    assembly.split(node, spent, function(debris)
      debris.name = "Spent " .. spent.name
      local push, at = node:worldUp() * SEPARATION_IMPULSE, assembly.info(debris).com
      assembly.impulseAt(debris, -push, at)
      assembly.impulseAt(node, push, at)
    end)
  end
  stage = math.min(stage + 1, #STAGES + 1)
end

local function burn(node, branch, dt)
  local tank, rating = branch:getChild("Tank"):getComponent("RigidBody"), STAGES[stage]
  local fuel = math.min(rating.thrust / params.exhaustSpeed * dt, tank.mass - rating.emptyTank)
  branch:getChild("Flame").visible = fuel > 0
  if fuel > 0 then
    tank.mass -= fuel
    assembly.forceAt(node, node:worldUp() * (fuel * params.exhaustSpeed / dt), branch:getChild("Engine").worldPos)
  end
end

-- Brings the spin about each of the rocket's own axes to what the stick asks for.
local function steer(node, right, forward)
  local info = assembly.info(node)
  if not info or info.grounded then return end
  local function about(axis, moment, wanted)
    return axis * (moment * TURN_RESPONSE * (wanted * params.turnRate - info.angVel:dot(axis)))
  end
  assembly.torque(node, about(node:worldRight(), info.inertia.x, -forward) + about(node:worldUp(), info.inertia.y, 0)
    + about(node:worldForward(), info.inertia.z, right))
end

function fixedUpdate(node, dt)
  local branch = burning(node)
  if params.active and input.justPressed("jump") then
    nextStage(node)
  elseif branch then
    burn(node, branch, dt)
  end
  if params.active and stage > 0 then steer(node, input.axis2("move")) end
end
