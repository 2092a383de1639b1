// Package sdktest drives plugins over the real protocol, with no host.
//
//	game := sdktest.Start(t, sdktest.Setup{}, sdktest.Slot{Name: "wind", Program: sdktest.InProcess(newWind)})
//	kite := game.Create(sdktest.Blueprint{Components: sdktest.Components{"Sail": {"area": 2}}})
//	game.Call("wind.set", sdktest.Fields{"velocity": geom.V(3, 0, 0)})
//	game.Tick(1)
//	pushed := game.Force(kite).Force
//
// A [Game] stands in for the host and for one script. It refuses what the host would:
// a plugin that panics, hangs, or sends a stale node or a number that is not finite fails the test.
//
// It is simpler than the host. It runs no Lua, so each call is a pass of its own. It reads no
// scenes, so a prefab is a [Blueprint]. It runs the plugins of a phase one by one. And only
// nodes at the top of the tree change from one sdk.Frame to another.
package sdktest
