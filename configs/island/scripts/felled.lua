-- Clears a felled tree away. The timer is set in `start`, so a restart or a loaded world sets it again.
defaults = {
  seconds = 40, --@units s
}

function start(node)
  after(params.seconds, function() destroy(node) end)
end
