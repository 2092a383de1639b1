package viewport

import "github.com/bulkhead-engine/bulkhead/host/internal/editor/document"

func (p *Panel) registerCommands() {
	register := func(name, title, shortcut string, enabled func() bool, body func()) {
		p.document.Register(document.Command{
			Name: name, Title: title, Shortcut: shortcut,
			Enabled: func(document.Context) (bool, error) { return enabled(), nil },
			Body:    func(document.Context) error { body(); return nil },
		})
	}
	idle := func() bool {
		return p.document.Mode() == document.Editing && p.gizmo.drag == nil && p.sculptor.stroke == nil
	}
	choose := func(operation document.Operation) func() { return func() { p.chooseGizmo(operation) } }
	toggle := func(setting *bool) func() { return func() { *setting = !*setting } }
	register("gizmo.translate", "Gizmo: Move", "W", idle, choose(document.Translate))
	register("gizmo.rotate", "Gizmo: Rotate", "E", idle, choose(document.Rotate))
	register("gizmo.scale", "Gizmo: Scale", "R", idle, choose(document.Scale))
	register("gizmo.space", "Gizmo: World or Local", "X", idle, toggle(&p.settings.Local))
	register("gizmo.snap", "Gizmo: Toggle Snapping", "", idle, toggle(&p.settings.Snap))
	register("terrainBrush", "Terrain Brush", "T", idle, toggle(&p.sculptor.chosen))
	register("focus", "Focus on Selection", "F", func() bool { return idle() && p.picture.frame != nil }, p.focus)
	register("viewport.grid", "Viewport: Toggle Grid", "G", idle, toggle(&p.settings.Grid))
	register("viewport.colliders", "Viewport: Toggle Colliders", "C", idle, toggle(&p.settings.Colliders))
	register("viewport.markers", "Viewport: Toggle Markers", "", idle, toggle(&p.settings.Markers))
	register("viewport.gui", "Viewport: Toggle Game GUI", "", idle, toggle(&p.settings.GUI))
	register("captureMouse", "Toggle Mouse Capture", "Shift+F1", func() bool { return p.playing }, p.toggleCapture)
}

func (p *Panel) chooseGizmo(operation document.Operation) {
	p.settings.Operation, p.sculptor.chosen = operation, false
}

// toggleCapture gives the game the keyboard too, without which it cannot have the mouse.
func (p *Panel) toggleCapture() {
	if !p.room.hasKeyboard {
		p.editor.Show(panelID)
	}
	p.playedPane().ToggleCapture()
}
