-- A camera that plants a forest, and travels over it.
defaults = { perChunk = 26, speed = 0 }

function start(node)
  if params.perChunk > 0 then
    scatter.create{
      lod = { { asset = "pine.gltf", distance = 60 }, { asset = "pine.gltf", distance = 780 } },
      chunk = 22, perChunk = params.perChunk, halfX = 5000, halfZ = 5000,
    }
  end
end

function update(node, dt)
  node.z -= params.speed * dt
end
