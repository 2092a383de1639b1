package details

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/bulkhead-engine/bulkhead/host/internal/editor/document"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/library"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/outline"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/panels/ui"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/selection"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/decl"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

func (p *Panel) drawScene() {
	p.Kit.Heading("Scene")
	p.fact("File", cmp.Or(p.Document.Path(), "Not saved yet"))
	p.fact("Nodes", strconv.Itoa(p.Document.Count()))
	p.section("Settings", "", nil, func() {
		text := func(name string, kind decl.Type, doc string, of func(*document.Settings) *string) {
			p.setting(decl.Field{Name: name, Type: kind, Default: value.String(""), Doc: doc},
				func(settings *document.Settings) value.Value { return value.String(*of(settings)) },
				func(settings *document.Settings, to value.Value) { *of(settings) = to.Text() })
		}
		p.setting(decl.Field{Name: "name", Type: decl.String(), Doc: "What the scene is called."},
			func(settings *document.Settings) value.Value { return value.String(settings.Name) },
			func(settings *document.Settings, to value.Value) { settings.Name = to.Text() })
		p.setting(decl.Field{Name: "gravity", Type: decl.Vector().In("m/s²"), Default: value.Vector(scene.DefaultGravity()), Doc: "Pulls on every body."},
			func(settings *document.Settings) value.Value { return value.Vector(settings.Gravity) },
			func(settings *document.Settings, to value.Value) { settings.Gravity = to.Vector() })
		text("script", decl.Path(), "The scene's own script.", func(settings *document.Settings) *string { return &settings.Script })
		text("defaultState", decl.String(), "What scripts read as scene.state.", func(settings *document.Settings) *string { return &settings.DefaultState })
		text("defaultMode", decl.String(), "What scripts read as scene.mode.", func(settings *document.Settings) *string { return &settings.DefaultMode })
	})
	imgui.Spacing()
	ui.Wrapped(ui.Dim, "Select a node or a file to see it here.")
}

func (p *Panel) setting(field decl.Field, get func(*document.Settings) value.Value, set func(*document.Settings, value.Value)) {
	shown := p.Document.Settings()
	r := newProperty("scene", field, []value.Value{get(&shown)})
	if r.given[0].Equal(field.Default) {
		r.given[0] = value.Value{}
	}
	r.update = func(next change) {
		p.edit(r.key, func() error {
			settings := p.Document.Settings()
			set(&settings, r.effective(next(get(&settings))))
			return p.Document.SetSettings(settings).Err()
		})
	}
	p.row(&r)
}

// census is the nodes of one archetype. Taking it looks at every node.
type census struct {
	archetype string
	revision  uint64
	taken     time.Time
	nodes     []world.Node
}

func (p *Panel) members(archetype string) []world.Node {
	const lifeInPlay = time.Second / 2
	old := &p.census
	if old.archetype == archetype && old.revision == p.Document.Revision() && (!p.readOnly || time.Since(old.taken) < lifeInPlay) {
		return old.nodes
	}
	p.census = census{archetype: archetype, revision: p.Document.Revision(), taken: time.Now()}
	for _, group := range outline.New(p.Document.World(), p.Document).Groups() {
		if group.Archetype == archetype {
			p.census.nodes = group.Nodes
		}
	}
	return p.census.nodes
}

func (p *Panel) drawArchetype(archetype string) {
	p.Kit.Heading("Archetype")
	members := p.members(archetype)
	p.fact("Name", archetype)
	p.fact("Nodes", strconv.Itoa(len(members)))
	if p.Kit.Button("Select them all") {
		ids := make([]string, len(members))
		for index, member := range members {
			ids[index] = p.Document.IDOf(member)
		}
		p.Document.Select(document.Replace, ids...)
	}
	for name := range strings.SplitSeq(archetype, " + ") {
		declared, known := p.Document.Catalog().Lookup(name)
		if !known {
			continue
		}
		p.section(name, "", nil, func() {
			ui.Wrapped(ui.Dim, declared.Doc)
			p.fact("Declared by", p.Document.Catalog().Owner(name))
			for _, field := range declared.Fields {
				p.fact(field.Name, field.Type.Accepts())
			}
		})
	}
}

// users is the files that name one asset, as of one index.
type users struct {
	asset string
	index *library.Index
	known bool
	files []string
}

func (p *Panel) drawAsset(ref selection.Ref) {
	index := p.assets.Index()
	asset, isFile := index.ByID(ref.ID)
	if ref.Kind != selection.Asset {
		asset.Path = ref.ID
	} else if !isFile {
		ui.Wrapped(ui.Dim, "The selected file no longer exists.")
		return
	}
	p.Kit.Heading(path.Base(asset.Path))
	p.fact("Path", asset.Path)
	if isFile {
		p.drawFile(asset)
	} else {
		p.fact("Files", strconv.Itoa(len(index.Below(asset.Path))))
	}
	p.section("Used by", "", nil, func() { p.drawUsers(asset.Path) })
}

func (p *Panel) drawFile(asset library.Asset) {
	p.fact("Type", string(asset.Kind))
	p.fact("Size", library.SpellSize(asset.Size))
	p.fact("Id", asset.ID.String())
	p.fact("Hash", fmt.Sprintf("%016x", asset.Hash))
	p.fact("Flags", cmp.Or(asset.Flags.String(), none))
	if p.Kit.Button("Open") {
		p.OpenFile(asset.Path, 0)
	}
	imgui.SameLine()
	if p.Kit.Button("Reimport") {
		p.assets.Reimport([]string{asset.Path}, func(err error) { p.Report(err) })
	}
	ui.Tooltip("Check that the file loads, and clear its flags")
}

func (p *Panel) drawUsers(file string) {
	if index := p.assets.Index(); (p.users.asset != file || p.users.index != index) && !p.assets.Busy() {
		p.users = users{asset: file, index: index}
		p.assets.Users([]string{file}, func(files []string) { p.users.known, p.users.files = true, files })
	}
	switch {
	case p.users.asset != file || !p.users.known:
		ui.Text(ui.Dim, "Looking…")
	case len(p.users.files) == 0:
		ui.Text(ui.Dim, "No other file names it.")
	default:
		for row := range p.Kit.Rows(len(p.users.files), imgui.FrameHeightWithSpacing()) {
			user := p.users.files[row]
			p.link(user, func() { p.OpenFile(user, 0) })
		}
	}
}
