-- Keeps the camera where it started, relative to the player.
local player, offset

function start(node)
  player = find("Player")
  offset = node.pos - player.pos
end

-- Runs once a frame, after physics has moved the player.
function lateUpdate(node, dt)
  node.pos = player.pos + offset
end
