-- Walks in a circle, and reports the share of ticks in which it was on the ground and getting somewhere.
defaults = { speed = 4, reportAt = 0 }

local heading, ticks, walked, last = 0, 0, 0, nil

function start(node)
  node.y = raycast(node.pos, vec3(0, -1, 0), 100).y + 1.2
  last = node.pos
end

function fixedUpdate(node, dt)
  heading += 0.5 * dt
  node.vx = math.cos(heading) * params.speed
  node.vz = math.sin(heading) * params.speed
  if params.reportAt == 0 then
    return
  end
  ticks += 1
  if node.grounded and distance(node, last) > params.speed * dt / 2 then
    walked += 1
  end
  last = node.pos
  if ticks == params.reportAt then
    log("outcome " .. walked / ticks)
  end
end
