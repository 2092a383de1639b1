// Package guides works out what the editor draws beside a scene: the grid, the outlines of
// colliders, and markers for nodes that have nothing to show. It uses no ImGui and no OpenGL.
package guides

import (
	"cmp"
	"math"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/lens"
	"github.com/bulkhead-engine/bulkhead/host/internal/model"
	"github.com/bulkhead-engine/bulkhead/host/internal/view"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// Past these, the farthest markers and outlines are left out.
const (
	maxMarkers = 300
	maxLines   = 60_000
)

// The components of plugins that have guides.
const (
	bodyName  = "RigidBody"
	waterName = "WaterVolume"
)

// Kind is what a marker stands for.
type Kind uint8

// The kinds. The zero value has no marker.
const (
	Empty Kind = iota + 1
	Camera
	Light
	Water
)

// Marker stands for a node with no mesh.
type Marker struct {
	Node world.Node
	Kind Kind
	At   lens.Pixel
	// distance is squared.
	distance float64
}

// Options say what to show.
type Options struct {
	Markers bool
	// Colliders outlines those of all nodes, and not only the selected.
	Colliders bool
	// Selected reports whether a row is.
	Selected func(row uint32) bool
	// Steady promises that since the last look without it nothing has changed but the poses of the selection.
	Steady bool
}

// traits is what a row's record says about its guides.
type traits struct {
	marker Kind
	// outlined is whether it has a collider, a lens or a light.
	outlined bool
}

// sighting is a node that is to be outlined.
type sighting struct {
	node     world.Node
	pose     geom.Transform
	selected bool
	distance float64
}

// Survey follows a world's change log, so that a record is read when it changes or is outlined, and not for every picture.
type Survey struct {
	// Markers are those in the picture, from far to near, and Lines are the outlines. Look replaces both.
	Markers []Marker
	Lines   []view.Line

	world     *world.World
	catalog   *component.Catalog
	models    *model.Library
	cursor    table.Cursor
	traits    []traits
	sightings []sighting
	wires     wires
	// rows are those that had a guide, or were selected and might get one, at the last look that was not steady.
	rows []uint32
	// cutoff is the squared distance beyond which no marker can be among the nearest.
	cutoff float64
}

// NewSurvey returns a survey of a world.
func NewSurvey(subject *world.World, catalog *component.Catalog, models *model.Library) *Survey {
	return &Survey{world: subject, catalog: catalog, models: models}
}

// Look finds the guides of one picture.
func (s *Survey) Look(sight *lens.Sight, options Options) {
	s.catchUp()
	s.Markers, s.Lines, s.sightings = s.Markers[:0], s.Lines[:0], s.sightings[:0]
	if s.cutoff = math.Inf(1); options.Steady {
		for _, row := range s.rows {
			s.consider(row, sight, &options)
		}
	} else {
		s.rows = s.rows[:0]
		for row, own := range s.traits {
			if own != (traits{}) && s.consider(uint32(row), sight, &options) {
				s.rows = append(s.rows, uint32(row))
			}
		}
	}
	s.keepNearestMarkers()
	slices.SortFunc(s.sightings, func(a, b sighting) int { return cmp.Compare(a.distance, b.distance) })
	outlined := 0
	for ; outlined < len(s.sightings) && len(s.Lines) < maxLines; outlined++ {
		s.outline(&s.sightings[outlined], sight.Width/sight.Height)
	}
	if !options.Steady {
		s.addGuided(s.sightings[:outlined])
	}
}

// consider notes a row's marker and outline, and reports whether it is selected.
func (s *Survey) consider(row uint32, sight *lens.Sight, options *Options) (selected bool) {
	shared, own, selected := s.world.Table(), s.traits[row], options.Selected(row)
	marked := options.Markers && own.marker != 0
	outlined := own.outlined && (options.Colliders || selected)
	if !marked && !outlined || shared.Identity[row].Flags&table.FlagActive == 0 || shared.Node(row).IsZero() {
		return false
	}
	pose := shared.ShownWorld(row)
	distance := pose.Position.Sub(sight.Position).LengthSquared()
	if marked && distance < s.cutoff {
		if at, ahead := sight.Project(pose.Position); ahead && sight.Holds(at) {
			s.Markers = append(s.Markers, Marker{shared.Node(row), own.marker, at, distance})
		}
		if len(s.Markers) == 2*maxMarkers {
			s.keepNearestMarkers()
			s.cutoff = s.Markers[0].distance
		}
	}
	if outlined {
		s.sightings = append(s.sightings, sighting{shared.Node(row), pose, selected, distance})
	}
	return selected
}

// addGuided completes the rows that a steady look goes through.
func (s *Survey) addGuided(outlined []sighting) {
	for _, marker := range s.Markers {
		s.rows = append(s.rows, marker.Node.Index)
	}
	for index := range outlined {
		s.rows = append(s.rows, outlined[index].node.Index)
	}
	slices.Sort(s.rows)
	s.rows = slices.Compact(s.rows)
}

func (s *Survey) keepNearestMarkers() {
	slices.SortStableFunc(s.Markers, func(a, b Marker) int { return cmp.Compare(b.distance, a.distance) })
	s.Markers = slices.Delete(s.Markers, 0, max(len(s.Markers)-maxMarkers, 0))
}

// MarkerAt returns the front one of the markers within reach of a pixel. If the node
// named by after is among them it returns the one behind that, so that clicks reach each in turn.
func (s *Survey) MarkerAt(at lens.Pixel, reach float64, after world.Node) (Marker, bool) {
	var near []Marker
	for _, marker := range slices.Backward(s.Markers) {
		if marker.At.Distance(at) <= reach {
			near = append(near, marker)
		}
	}
	if len(near) == 0 {
		return Marker{}, false
	}
	return near[(slices.IndexFunc(near, func(marker Marker) bool { return marker.Node == after })+1)%len(near)], true
}

func (s *Survey) catchUp() {
	shared := s.world.Table()
	s.traits = append(s.traits, make([]traits, max(int(shared.Used)-len(s.traits), 0))...)
	entries, complete := s.cursor.Read(shared, table.ChangeCreated|table.ChangeRecord)
	if !complete {
		for node := range s.world.Subtree(world.Node{}) {
			s.traits[node.Index] = traitsOf(s.world.Record(node))
		}
	}
	for _, entry := range entries {
		if node := shared.Node(entry.Row); !node.IsZero() {
			s.traits[node.Index] = traitsOf(s.world.Record(node))
		}
	}
}

func traitsOf(record *table.Record) traits {
	has := func(names ...string) bool {
		return slices.ContainsFunc(record.Components, func(own table.Component) bool { return slices.Contains(names, own.Name) })
	}
	own := traits{outlined: has(bodyName, component.CameraName, component.LightName, component.PointLightName)}
	switch {
	case has(component.MeshName, protocol.WidgetComponent):
	case has(component.CameraName):
		own.marker = Camera
	case has(component.LightName, component.PointLightName):
		own.marker = Light
	case has(waterName):
		own.marker = Water
	default:
		own.marker = Empty
	}
	return own
}

// read returns a node's component with its defaults. It reports false if the node lacks it, or no plugin declares it.
func (s *Survey) read(node world.Node, name string) (fields decl.Values, found bool) {
	given, found := s.world.Record(node).Component(name)
	declared, known := s.catalog.Lookup(name)
	if !found || !known {
		return fields, false
	}
	return decl.Read(declared.Fields, given), true
}
