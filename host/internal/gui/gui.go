// Package gui owns the game's widgets: it follows the world's Widget components,
// lays them out, gives them the input that is theirs, and paints them on a canvas.
// Only painting needs a window, so a game behaves the same without one.
package gui

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/gui/canvas"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/api"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Setup is what the GUI works with.
type Setup struct {
	World *world.World
	// ReadFile reads a font, of at most so many bytes.
	ReadFile func(path string, limit int64) ([]byte, error)
	// Image starts to load a picture. Its result waits for the first version, and returns the latest, or nil if there is none.
	Image func(path string) func() *image.NRGBA
	// Hook has a widget's scripts told what the player did to it.
	Hook       func(widget world.Node, hook string, arguments ...value.Value)
	Fail, Warn func(message string)
	// Effect, if set, is asked for a widget's custom shader whenever its node's record changes. The shader
	// colours its box, and not its text. Widgets that are given the same pointer can share a draw.
	Effect func(widget world.Node, fields decl.Values) *view.Effect
}

// Screen is the size of the picture in pixels, and the pixels that the desktop gives a point.
type Screen struct {
	Width, Height, Density float64
}

// Clipboard is where fields copy to and paste from.
type Clipboard interface {
	Clipboard() string
	SetClipboard(text string)
}

// Counts says how large the GUI is, and how often it has had work to do.
type Counts struct {
	Widgets, Shown  int
	Layouts, Paints int
}

// System is the GUI of one game.
type System struct {
	Setup
	// Clipboard is private to the game until it is replaced.
	Clipboard Clipboard

	fields  []decl.Field
	fonts   fonts
	cursor  table.Cursor
	widgets map[uint32]*widget
	// carriers are the rows between widgets and above them, which can hide or move them.
	carriers map[uint32]bool
	root     widget
	// shown is in the order of painting, and pictured holds those with an image.
	shown, pictured []*widget

	screen             Screen
	zoom, designHeight float64
	pointer            pointer
	focus              focus
	// taken holds the keys whose press the game did not see, until they are released.
	taken protocol.Keys

	canvas canvas.Canvas
	stale  staleness
	counts Counts
}

// staleness is how much must be done again. Each includes those before it.
type staleness uint8

const (
	fresh staleness = iota
	stalePaint
	staleLayout
	staleTree
)

// New returns an empty GUI on the screen that a game has with no window.
func New(setup Setup) *System {
	return &System{
		Setup:     setup,
		Clipboard: new(privateClipboard),
		fields:    api.WidgetFields(),
		fonts:     newFonts(&setup),
		widgets:   map[uint32]*widget{},
		carriers:  map[uint32]bool{},
		screen:    Screen{Width: 960, Height: 540, Density: 1},
		zoom:      1,
	}
}

type privateClipboard string

func (c *privateClipboard) Clipboard() string        { return string(*c) }
func (c *privateClipboard) SetClipboard(text string) { *c = privateClipboard(text) }

// Counts returns the counts so far.
func (s *System) Counts() Counts {
	s.counts.Widgets, s.counts.Shown = len(s.widgets), len(s.shown)
	return s.counts
}

// SetScreen ignores a screen of no size, as that of a minimised window.
func (s *System) SetScreen(screen Screen) {
	if screen != s.screen && min(screen.Width, screen.Height, screen.Density) > 0 {
		s.screen = screen
		s.spoil(staleLayout)
	}
}

// scale returns the pixels of a point.
func (s *System) scale() float64 {
	if s.designHeight > 0 {
		return s.zoom * s.screen.Height / s.designHeight
	}
	return s.zoom * s.screen.Density
}

func (s *System) spoil(degree staleness) {
	s.stale = max(s.stale, degree)
}

// CatchUp brings the layout up to date with the world. It does no work for widgets unless one has changed.
func (s *System) CatchUp() {
	s.readChanges()
	if s.stale == staleTree {
		s.buildTree()
	}
	for _, each := range s.pictured {
		if pixels := each.loadPixels(); pixels != each.picture.Pixels {
			each.picture.Pixels = pixels
			s.spoil(staleLayout)
		}
	}
	if s.stale >= staleLayout {
		s.layOut()
		s.stale = stalePaint
	}
}

// EndFrame takes in what the frame's scripts have done.
func (s *System) EndFrame() {
	s.CatchUp()
	if wanted := s.widgetOf(s.focus.wanted); wanted != nil && wanted.focusable() {
		s.setFocus(wanted)
	}
	s.focus.wanted = world.Node{}
}

func (s *System) readChanges() {
	shared := s.World.Table()
	entries, complete := s.cursor.Read(shared, table.ChangeStructure)
	if !complete {
		s.spoil(staleTree)
		maps.DeleteFunc(s.widgets, func(_ uint32, each *widget) bool { return !s.World.Alive(each.node) })
		for node := range s.World.Subtree(world.Node{}) {
			s.read(node.Index)
		}
	}
	for _, entry := range entries {
		if entry.Change != table.ChangeRecord && (s.widgets[entry.Row] != nil || s.carriers[entry.Row]) {
			s.spoil(staleTree)
		}
		if entry.Change&(table.ChangeCreated|table.ChangeDestroyed|table.ChangeRecord) != 0 {
			s.read(entry.Row)
		}
	}
}

// read makes, changes or drops the widget of a row.
func (s *System) read(row uint32) {
	node, known := s.World.Table().Node(row), s.widgets[row]
	var given value.Value
	var present bool
	if !node.IsZero() {
		given, present = s.World.Record(node).Component(protocol.WidgetComponent)
	}
	if known != nil && (!present || known.node != node) {
		delete(s.widgets, row)
		s.spoil(staleTree)
		known = nil
	}
	if !present {
		return
	}
	if known == nil {
		known = &widget{node: node}
		s.widgets[row] = known
		s.spoil(staleTree)
	}
	before := known.placing
	s.dress(known, decl.Read(s.fields, given))
	if s.spoil(staleLayout); known.placing != before {
		s.spoil(staleTree)
	}
}

// buildTree hangs each widget that can be seen under the nearest widget above it.
func (s *System) buildTree() {
	identities := &s.World.Table().Identity
	all := slices.SortedFunc(maps.Values(s.widgets), func(a, b *widget) int {
		return cmp.Compare(identities[a.node.Index].Order, identities[b.node.Index].Order)
	})
	clear(s.carriers)
	s.root.children = nil
	for _, each := range all {
		each.children, each.wasLive, each.live, each.shown = nil, each.live, false, false
	}
	for _, each := range all {
		const seen = table.FlagActive | table.FlagVisible
		flags, row := identities[each.node.Index].Flags, identities[each.node.Index].Parent
		for ; row != 0 && s.widgets[row] == nil; row = identities[row].Parent {
			s.carriers[row] = true
			flags &= identities[row].Flags
		}
		if each.parent = cmp.Or(s.widgets[row], &s.root); flags&seen == seen {
			each.parent.children = append(each.parent.children, each)
		}
	}
	s.shown, s.pictured = nil, nil
	s.list(&s.root, true)
	s.refocus()
}

func (s *System) list(parent *widget, live bool) {
	stacked := slices.Clone(parent.children)
	slices.SortStableFunc(stacked, func(a, b *widget) int { return cmp.Compare(a.order, b.order) })
	for _, each := range stacked {
		each.shown, each.live = true, live && !each.disabled
		s.shown = append(s.shown, each)
		if each.imagePath != "" {
			s.pictured = append(s.pictured, each)
		}
		s.list(each, each.live)
	}
}

// widgetOf returns nil for a node that is not a widget on the screen.
func (s *System) widgetOf(node world.Node) *widget {
	if found := s.widgets[node.Index]; found != nil && found.node == node && found.shown {
		return found
	}
	return nil
}

// Rect returns where a widget was at the last CatchUp, in points, or false if it was not shown.
func (s *System) Rect(node world.Node) (canvas.Rect, bool) {
	if found := s.widgetOf(node); found != nil {
		return found.rect(), true
	}
	return canvas.Rect{}, false
}
