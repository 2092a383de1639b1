-- Digs a widening spiral of tunnel under the camera, and reports the share of digs that took something.
defaults = { radius = 2.5, reportAt = 0 }

local ticks, reported, fruitful = 0, 0, 0

function fixedUpdate()
  ticks += 1
  local angle = ticks / 50
  local x, z = math.cos(angle) * (12 + angle), math.sin(angle) * (12 + angle)
  terrain.dig(x, -2 - angle / 4, z, params.radius)
  for _, report in ipairs(terrain.yields()) do
    reported += 1
    if report.removed > 0 then fruitful += 1 end
  end
  if ticks == params.reportAt then log("outcome " .. fruitful / reported) end
end
