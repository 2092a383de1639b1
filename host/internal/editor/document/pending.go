package document

import (
	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/action"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func fieldsOf([]scene.Component, string) (v value.Value, found bool) { return }

// Document is one open scene.
type Document struct{}

// Open loads a scene into a game that is open and not begun. Call game.Show after it.
func Open(played *game.Game, files *project.Project, book *logbook.Book, options Options) (d *Document, err error) {
	return
}

// AutosaveFolder returns the usual place for a project's autosaves, which is outside the project.
func AutosaveFolder(files *project.Project) (folder string, err error) { return }

// Close stops play, and autosaves unsaved work unless DiscardChanges was called. The game stays the caller's to close.
func (d *Document) Close() {}

// Frame runs one frame in place of the game's own, in every mode. If the game is shown, it draws.
func (d *Document) Frame(seconds float64) {}

// Busy reports whether the caller is inside Frame or an edit, as when panels are drawn for a child that is late.
func (d *Document) Busy() (busy bool) { return }

// Editable reports whether an edit would be accepted: the mode is Editing, and the document is not Busy.
func (d *Document) Editable() (editable bool) { return }

// Game returns the game that shows the scene. It is the same one in every mode.
func (d *Document) Game() *game.Game { return nil }

// Files returns the project.
func (d *Document) Files() *project.Project { return nil }

// World returns the live world, for reading.
func (d *Document) World() *world.World { return nil }

// Catalog returns the components that are declared.
func (d *Document) Catalog() *component.Catalog { return nil }

// Path returns the scene's file, or "" if it has none yet.
func (d *Document) Path() (path string) { return }

// Title returns the scene's name, with " *" if it is dirty.
func (d *Document) Title() (title string) { return }

// Dirty reports whether the scene differs from its file.
func (d *Document) Dirty() (dirty bool) { return }

// NewScene replaces the scene with one that has a camera and a light. It asks no question.
func (d *Document) NewScene() *action.Record { return nil }

// OpenScene replaces the scene with another, by name or path. It asks no question.
func (d *Document) OpenScene(name string) *action.Record { return nil }

// Save writes the scene to its file. It is refused if there is none yet.
func (d *Document) Save() *action.Record { return nil }

// SaveAs writes the scene under a name or a path, which becomes its own.
func (d *Document) SaveAs(name string) *action.Record { return nil }

// Bytes returns what Save would write.
func (d *Document) Bytes() (text []byte, err error) { return }

// RewritePaths follows files or folders that have moved, old path to new: in the open scene, in its history, and in every scene and prefab on disk.
func (d *Document) RewritePaths(moves map[string]string) *action.Record { return nil }

// Offers lists the work that crashed editors have left, newest first.
func (d *Document) Offers() []Offer { return nil }

// Recover opens an offer as unsaved changes to its scene.
func (d *Document) Recover(offer Offer) *action.Record { return nil }

// Decline deletes an offer.
func (d *Document) Decline(offer Offer) error { return nil }

// Autosave keeps unsaved work now. Frame does so at intervals.
func (d *Document) Autosave() error { return nil }

// DiscardChanges has the next Close keep no autosave.
func (d *Document) DiscardChanges() {}

// Node returns a node as it was authored, or during play as it is now.
func (d *Document) Node(id string) (node Node, found bool) { return }

// Children returns the ids below a node, or for "" those at the top.
func (d *Document) Children(id string) []string { return nil }

// Count returns the number of nodes in the scene.
func (d *Document) Count() (count int) { return }

// Settings returns the scene's own.
func (d *Document) Settings() (settings Settings) { return }

// Params returns a script's `defaults`, read from its source. It is cached, so a panel can ask each frame.
func (d *Document) Params(script string) (params []Param, err error) { return }

// Handle returns a node's place in the world, which changes with undo and with play.
func (d *Document) Handle(id string) (handle world.Node, found bool) { return }

// IDOf returns the id of a node of the world, or "". During play, spawned nodes have ids too.
func (d *Document) IDOf(handle world.Node) (id string) { return }

// WorldPose returns where the engine has a node.
func (d *Document) WorldPose(id string) (pose geom.Transform, found bool) { return }

// Revision rises with each change to the scene or the mode.
func (d *Document) Revision() (revision uint64) { return }

// Outline returns the rows of the outliner.
func (d *Document) Outline() *outline.Outline { return nil }

// Selection returns the scopes. Nodes are in the scope selection.Entity.
func (d *Document) Selection() *selection.Scopes { return nil }

// Selected returns the selected nodes' ids in the order chosen. The slice is shared, so it costs nothing.
func (d *Document) Selected() []string { return nil }

// IsSelected reports whether a node is selected.
func (d *Document) IsSelected(id string) (selected bool) { return }

// Primary returns the node that was chosen last, or "".
func (d *Document) Primary() (id string) { return }

// Select changes the selection. Replace with no ids clears it.
func (d *Document) Select(how How, ids ...string) *action.Record { return nil }

// Click selects what a pick found. The zero handle is a click on nothing.
func (d *Document) Click(how How, picked world.Node) *action.Record { return nil }

// Miss records a click that selected nothing, for action.HitNothing or action.PointerBlocked.
func (d *Document) Miss(how How, reason action.Reason) *action.Record { return nil }

// Templates lists the kinds of node that Create can make with the plugins that are loaded.
func (d *Document) Templates() []Template { return nil }

// Create adds a node and selects it. The record's ID is the new node's.
func (d *Document) Create(spec Spec) *action.Record { return nil }

// Duplicate copies nodes, or with no ids the selection, and selects the copies.
func (d *Document) Duplicate(ids ...string) *action.Record { return nil }

// Delete removes nodes, or with no ids the selection.
func (d *Document) Delete(ids ...string) *action.Record { return nil }

// Reparent moves nodes under a parent ("" is the top), ahead of a sibling ("" is the end). They keep their pose in the world.
func (d *Document) Reparent(ids []string, parent, before string) *action.Record { return nil }

// Rename names a node.
func (d *Document) Rename(id, name string) *action.Record { return nil }

// SetEnabled switches nodes on or off.
func (d *Document) SetEnabled(ids []string, enabled bool) *action.Record { return nil }

// SetTags replaces nodes' tags.
func (d *Document) SetTags(ids []string, tags []string) *action.Record { return nil }

// SetLayer puts nodes in a layer.
func (d *Document) SetLayer(ids []string, layer string) *action.Record { return nil }

// SetPose places a node in its parent's space. Calls in a row are one step until EndMerge.
func (d *Document) SetPose(id string, pose Pose) *action.Record { return nil }

// SetPoses is SetPose for several nodes, with one pose for each.
func (d *Document) SetPoses(ids []string, poses []Pose) *action.Record { return nil }

// SetSettings replaces the scene's own. It merges.
func (d *Document) SetSettings(settings Settings) *action.Record { return nil }

// AddComponent gives nodes a component. Fields may be nil; required ones that are left out get a plain value.
func (d *Document) AddComponent(ids []string, name string, fields value.Value) *action.Record {
	return nil
}

// RemoveComponent takes a component off nodes.
func (d *Document) RemoveComponent(ids []string, name string) *action.Record { return nil }

// SetField sets one field of a component, or with nil puts it back to its default. It merges.
func (d *Document) SetField(ids []string, component, field string, to value.Value) *action.Record {
	return nil
}

// AddScript attaches a script to nodes.
func (d *Document) AddScript(ids []string, path string) *action.Record { return nil }

// RemoveScript detaches a node's script, by its place in Scripts.
func (d *Document) RemoveScript(id string, index int) *action.Record { return nil }

// SetParam overrides one of a script's defaults, or with nil stops doing so. It merges.
func (d *Document) SetParam(id string, index int, name string, to value.Value) *action.Record {
	return nil
}

// Instantiate adds a prefab, by name or path, and selects it. The spec gives its Name, Parent, Before and Position.
func (d *Document) Instantiate(prefab string, spec Spec) *action.Record { return nil }

// SavePrefab writes a node and its descendants as a new prefab, and links the node to it.
func (d *Document) SavePrefab(id, name string) *action.Record { return nil }

// ApplyPrefab writes an instance to its prefab.
func (d *Document) ApplyPrefab(id string) *action.Record { return nil }

// RevertPrefab makes an instance like its prefab again, but for its name and place.
func (d *Document) RevertPrefab(id string) *action.Record { return nil }

// Undo takes back the last step.
func (d *Document) Undo() *action.Record { return nil }

// Redo does again the last step that was undone.
func (d *Document) Redo() *action.Record { return nil }

// UndoLabel names the step that Undo would take back, or is "".
func (d *Document) UndoLabel() (label string) { return }

// RedoLabel names the step that Redo would do, or is "".
func (d *Document) RedoLabel() (label string) { return }

// EndMerge makes the next edit a step of its own. Call it when a widget is let go.
func (d *Document) EndMerge() {}

// Group makes one step of all the edits of a function. If it returns an error they are taken back.
func (d *Document) Group(label string, edits func() error) error { return nil }

// SetUndoDepth changes how many steps are kept.
func (d *Document) SetUndoDepth(depth int) {}

// Mode returns whether the scene is being edited or played.
func (d *Document) Mode() (mode Mode) { return }

// Play runs the scene as it is now, saved or not.
func (d *Document) Play(options PlayOptions) *action.Record { return nil }

// Pause holds play still.
func (d *Document) Pause() *action.Record { return nil }

// Resume goes on after Pause.
func (d *Document) Resume() *action.Record { return nil }

// Step pauses, and has the next Frame play exactly one tick.
func (d *Document) Step() *action.Record { return nil }

// Stop goes back to editing. While Busy it cuts the scripts short, and takes effect as the frame ends.
func (d *Document) Stop() *action.Record { return nil }

// Command is something that a menu, a shortcut or the palette can run.
type Command struct {
	// Name is unique, such as "delete", and Title is for people.
	Name, Title string
	// Shortcut is spelled like "Ctrl+Shift+S", "F1" or "Delete", or is "".
	Shortcut string
	// Enabled says whether the command applies now. Nil is always.
	Enabled func(Context) (bool, error)
	// Body does the work. The edits that it makes are one step, and are taken back if it fails or panics.
	Body func(Context) error
}

// Context is what a command acts on.
type Context struct {
	selection.Context
	Arguments []value.Value
}

// Register adds a command, or replaces the one of that name.
func (d *Document) Register(command Command) {}

// Commands lists them in the order registered. Built in: undo, redo, save, delete, duplicate, selectAll, deselect, create, play, togglePlay, pause, step, stop.
func (d *Document) Commands() []Command { return nil }

// Enabled reports whether a command exists and applies now.
func (d *Document) Enabled(name string) (enabled bool) { return }

// Run dispatches a command.
func (d *Document) Run(name string, arguments ...value.Value) *action.Record { return nil }

// Records returns the log of actions.
func (d *Document) Records() *action.Log { return nil }

// Operation is what a gizmo does.
type Operation int

// The operations.
const (
	Translate Operation = iota
	Rotate
	Scale
)

// DragOptions say how a gizmo works.
type DragOptions struct {
	Operation Operation
	// Local turns the gizmo with the primary node. Scaling is always local.
	Local bool
	// Snap is the increment in metres, radians or factor, or 0 for none.
	Snap float64
}

// Drag is a gizmo that is being held. Each move says the whole change since it began, before snapping.
type Drag struct{}

// Pivot returns where the gizmo stands now, in the world and with a scale of 1: at the primary node.
func (d *Document) Pivot(options DragOptions) (pivot geom.Transform, found bool) { return }

// BeginDrag takes hold of the selection. If it cannot, it returns nil and publishes a grab record.
func (d *Document) BeginDrag(options DragOptions) *Drag { return nil }

// BlockedGrab records a press on a handle that a panel or a menu took. It records one press once a frame.
func (d *Document) BlockedGrab() *action.Record { return nil }

// Translate moves by an offset in the world.
func (g *Drag) Translate(offset geom.Vec3) {}

// Rotate turns about an axis in the world through the pivot.
func (g *Drag) Rotate(axis geom.Vec3, radians float64) {}

// Scale multiplies along the pivot's axes.
func (g *Drag) Scale(factor geom.Vec3) {}

// MoveTo is whichever of the three takes the starting pivot to a pose.
func (g *Drag) MoveTo(pivot geom.Transform) {}

// SetSnap changes the increment for the moves that follow.
func (g *Drag) SetSnap(increment float64) {}

// Active is false once the drag has ended, which it does itself if the selection empties.
func (g *Drag) Active() (active bool) { return }

// End commits the drag as one step. Once it has ended, End and Cancel return the same record.
func (g *Drag) End() *action.Record { return nil }

// Cancel puts the nodes back.
func (g *Drag) Cancel() *action.Record { return nil }

// Tool is what a terrain brush does.
type Tool string

// The tools.
const (
	Raise   Tool = "raise"
	Lower   Tool = "lower"
	Smooth  Tool = "smooth"
	Flatten Tool = "flatten"
	Paint   Tool = "paint"
	Texture Tool = "texture"
)

// Brush is one touch of a stroke.
type Brush struct {
	Tool Tool
	// Radius is in metres, and Strength from 0 to 1.
	Radius, Strength float64
	// Color is for Paint, and Slot for Texture.
	Color geom.Vec3
	Slot  int
}

// Stroke is a terrain brush that is being held down.
type Stroke struct{}

// BeginStroke starts one. If it cannot, it returns nil and publishes a record that says why.
func (d *Document) BeginStroke() *Stroke { return nil }

// Dab applies a brush at once, to the terrain that is nearest a point in the world.
func (s *Stroke) Dab(center geom.Vec3, brush Brush) error { return nil }

// Active is false once the stroke has ended.
func (s *Stroke) Active() (active bool) { return }

// End commits the stroke as one step.
func (s *Stroke) End() *action.Record { return nil }

// Cancel puts the ground back.
func (s *Stroke) Cancel() *action.Record { return nil }
