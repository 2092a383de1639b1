package rules_test

import "testing"

func TestAModuleCallsMultiplayerWithItsCallersRights(t *testing.T) {
	const helper = `local helper = { onServer = multiplayer.isHost() }
function helper.score(points)
  local ran, done, reason = pcall(multiplayer.setGameState, { points = points })
  return ran and (reason or done) or done:match("in the %a+ runtime")
end
function helper.ask() return (pcall(multiplayer.sendAction, "buy")) end
function helper.remember() return (pcall(gameStorage.has, "best")) end
return helper`
	trying := func(who string) string {
		return `local helper, tried = require("helper")
function update()
  if not tried then say("` + who + `", helper.onServer, helper.score(7), helper.ask(), helper.remember()) end
  tried = true
end
function onMultiplayerStateChanged() say("points", mp.getGameState().points) end`
	}
	r := open(t, game{
		entities: []string{character("Hero", 0, 0, `"playerSlot": 1`)}, more: map[string]string{"scripts/helper.lua": helper},
		scene: trying("scene"), viewer: trying("viewer"), control: trying("control"),
	})
	player := r.Join()
	r.await(r.Server.Side, "scene true true false false", "control true true true false")
	r.await(player.Side, "viewer false in the presentation runtime true true", "control false predicted true false", "points 7")
}
