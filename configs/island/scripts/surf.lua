-- The sea, which grows faint as the listener climbs away from it.
defaults = {
  volume = 0.5, --@range 0 1
  halfAt = 8, --@units m
}

local waves

function start()
  waves = audio.play("sounds/waves.wav", { loop = true, volume = 0 })
end

function lateUpdate(node)
  waves:setVolume(params.volume / (1 + math.abs(node.worldPos.y) / params.halfAt))
end
