-- Hovers about its perch.
local phase = math.random() * 100
local glow

function init()
  glow = gameObject.getChild("Glow")
end

function update(deltaTime)
  phase += deltaTime
  glow.pos = vec3(math.sin(2.1 * phase), math.sin(3.3 * phase), math.cos(1.7 * phase)) * 0.18
end
