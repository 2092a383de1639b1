-- Presentation: a fighter's body has its player's colour, and is hidden from that player.
local players = require("lib.players")

local function dress()
  local fighter = gameObject.parent.id
  gameObject.setVisible(fighter ~= players.ownFighter(gameObject))
  gameObject.getComponent("Mesh").color = players.color(multiplayer.getController(fighter))
end

function init()
  gameObject.enableAutoAnimation({ runSpeed = 7, fade = 0.12 })
  dress()
end

-- A fighter's state follows word of who controls it.
function onMultiplayerStateChanged(change)
  if change.id == gameObject.parent.id then dress() end
end
