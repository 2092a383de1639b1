-- Shuttles between where it starts and a point above and beside that, and waits at each end.
defaults = {
  rise = 6, --@units m
  across = 0, --@units m
  travel = 4, --@units s
  wait = 2, --@units s
}

local home, clock = nil, 0

function start(node)
  home = node.pos
end

function fixedUpdate(node, dt)
  local leg = params.wait + params.travel
  clock = (clock + dt) % (2 * leg)
  local share = (1 - math.cos(math.pi * math.max(clock % leg - params.wait, 0) / params.travel)) / 2
  if clock >= leg then share = 1 - share end
  local place = home + vec3(params.across, params.rise, 0) * share
  if place ~= node.pos then node.pos = place end
end
