-- Digs, builds and fells at whatever is in the sight, and keeps count of the haul.
defaults = {
  reach = 7, --@units m
  radius = 1.4, --@units m
  interval = 0.2, --@units s
  -- The haul, in m³. Params are kept on the node, so they outlast a restart and are part of a saved world.
  wood = 0, stone = 0, soil = 0, turf = 0, sand = 0, gold = 0,
}

local HAUL = { "stone", "soil", "turf", "sand", "gold" } -- by slot

local eye, woods
local rest = 0

local function gain(what, volume)
  params[what] += volume
end

function start(node)
  eye, woods = node:getChild("Eye"), findScript("woods")
end

local function use(digging)
  local forward = eye:worldForward()
  local hit = raycast(eye.worldPos, forward, params.reach)
  if not hit or hit.node then return end
  if not hit.field then
    -- What is built starts half sunken, so that it grows in small steps.
    terrain.sculpt(vec3(hit) + forward * (digging and 0 or params.radius / 2), params.radius, 1, digging and "dig" or "raise")
    audio.play("sounds/dig.wav", vec3(hit), { pitch = (digging and 0.9 or 0.7) + 0.2 * math.random(), minDistance = 4 })
  elseif digging then
    gain("wood", woods.fell(hit, forward:flatten()) or 0)
    rest = 3 * params.interval
  end
end

function update(_, dt)
  rest -= dt
  local digging, building = input.action("fire") or input.key("f"), input.button(1) or input.key("g")
  if rest <= 0 and (digging or building) then
    rest = params.interval
    use(digging)
  end
  for _, report in ipairs(terrain.yields()) do
    for slot, volume in pairs(report.slots) do gain(HAUL[slot], volume) end
  end
end
