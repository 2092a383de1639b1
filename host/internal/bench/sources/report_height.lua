-- Logs its node's height once, after everything in the given frame has moved.
defaults = { frame = 1 }

local frame = 0

function lateUpdate(node, dt)
  frame = frame + 1
  if frame == params.frame then
    log("outcome " .. node.y)
  end
end
