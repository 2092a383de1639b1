-- Says so if any number of a watched node stops being finite.
local function check(watched, field)
  local held = watched[field]
  for _, number in ipairs(type(held) == "number" and { held } or { held.x, held.y, held.z }) do
    if not (number > -1e30 and number < 1e30) then log("FAULT", watched.name, field, number) end
  end
end

function lateUpdate()
  for _, watched in ipairs(findTagged("watched")) do
    for _, field in ipairs({ "pos", "worldPos", "size", "yaw", "pitch", "roll" }) do check(watched, field) end
    if watched.vel then check(watched, "vel") end
    log("WATCHED")
  end
end
