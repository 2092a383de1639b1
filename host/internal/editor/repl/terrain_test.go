package repl_test

import "testing"

func withTerrain(t *testing.T) *desk {
	d := newDesk(t)
	d.expect(`land = editor.create(nil, { components = { Terrain = { size = 32 } } }).id
		function raised(x) return editor.groundHeight(x, 0) > 1 end`, "")
	return d
}

func TestAStrokeIsRecordedAndUndoneWithItsEntry(t *testing.T) {
	d := withTerrain(t)
	d.expect(`editor.rename("floor", "Deck") local record = editor.stroke{ tool = "raise", points = { { 0, 0, 0 }, { 8, 0, 0 } }, radius = 3 }
		return record.name, record.outcome, record.id == land, record.changed, raised(0), raised(8), raised(-8)`, `"stroke", "committed", true, 1, true, true, false`)
	d.expect(`editor.undo() return raised(0), editor.node("floor").name`, `false, "Floor"`)
	d.expect(`editor.redo() editor.save() editor.open("main") return raised(8), editor.groundHeight(500, 0)`, "true, nil")
	d.expect(`editor.stroke{ tool = "paint", points = editor.vec3(-8, 0, 0), color = { 1, 0, 0 } }.changed`, "1")
	d.expect(`editor.stroke{ tool = "texture", points = editor.vec3(-8, 0, 0), slot = 2 }.changed`, "1")
}

func TestAStrokeThatDoesNotEndLeavesTheGround(t *testing.T) {
	d := withTerrain(t)
	d.expect(`editor.stroke{ tool = "raise", points = { { 0, 0, 0 } }, cancel = true }.outcome, raised(0)`, `"cancelled", false`)
	d.expectIn(`editor.stroke{ tool = "paint", points = { { 0, 0, 0 } } }`, "needs a `color`")
	d.expectIn(`editor.stroke{ tool = "texture", points = { { 0, 0, 0 } }, slot = 9999 }`, "slot = 9999")
	for _, end := range []func(){d.Interrupt, d.Restart} {
		d.Enter("entry", `local points, at = {}, editor.vec3() for i = 1, 20000 do points[i] = at end editor.stroke{ tool = "raise", points = points }`)
		d.until("the ground rises", func() bool {
			y, _ := d.scene.GroundHeight(0, 0)
			return y > 1
		})
		end()
		d.finish()
		d.expect(`editor.groundHeight(0, 0) < 1, editor.observe.last().outcome`, `true, "cancelled"`)
	}
	d.expect(`editor.delete(editor.find{ component = "Terrain" }) return editor.stroke{ tool = "raise", points = {} }.outcome`, `"refused"`)
}
