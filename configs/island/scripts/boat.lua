-- Drives an assembly with an outboard motor. E takes the helm from nearby, and lets it go.
defaults = {
  thrust = 4200, --@units N
  rudder = 0.45, --@units rad
  reach = 6, --@units m
}

local ASTERN_SHARE = 0.5

-- Whether the player is at the helm, and whether near enough to take it.
helmed, inReach = false, false

local player, eye, helm, screw

function start(node)
  player, eye = find("Player"), find("Eye")
  helm, screw = node:getChild("Helm"), node:getChild("Screw")
  helmed = player.parent == helm
end

function update(node)
  inReach = (player.worldPos - node.worldPos):length() < params.reach
  if not input.pressed("e") then return end
  if helmed then
    player:setParent(nil)
    player:setAngles(0, 0, 0)
    eye.yaw += node.yaw
    helmed = false
  elseif inReach then
    -- Under the boat's node the player is one of its parts, and weighs it down.
    player:setParent(helm)
    player:setAngles(0, 0, 0)
    player.pos, eye.yaw = vec3(0, player.height / 2, 0), 0
    helmed = true
  end
end

function fixedUpdate(node)
  if not helmed or not water.isUnderwater(screw.worldPos) then return end
  local right, forward = input.axis2("move")
  local throttle = forward < 0 and forward * ASTERN_SHARE or forward
  -- With the motor idle, steering still gives the stern a shove.
  local sideways = right * math.sin(params.rudder) * (throttle < 0 and throttle or math.max(throttle, ASTERN_SHARE))
  assembly.forceAt(node, (node:worldForward() * throttle - node:worldRight() * sideways) * params.thrust, screw.worldPos)
end
