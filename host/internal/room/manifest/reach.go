package manifest

import (
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/component"
	"github.com/bulkhead-engine/bulkhead/host/internal/editor/graph"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/scripthost/syntax"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// survey finds out which side of a room names which files.
type survey struct {
	files   *project.Project
	catalog *component.Catalog
	exists  map[string]bool
	// server and players are the files that each side can reach.
	server, players map[string]bool
}

// shared returns the files that a player must have: scenes, all that a player's side names, and
// the other scripts and assets unless the server's side names them. A script may compute a name,
// so a file that nothing names may still be needed.
func shared(files *project.Project, paths []string) []string {
	found := survey{files, component.NewCatalog(), map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, file := range paths {
		found.exists[file] = true
	}
	for _, file := range paths {
		if isScene(file) {
			found.scene(file, found.server)
		} else if isScript(file) && files.Config.Groups[files.Config.GroupOf(file)].Autoload {
			found.file(file, found.server)
		}
	}
	return slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		needed := isScene(file) || found.players[file] || !found.server[file] && (isScript(file) || isAsset(file))
		return !needed
	})
}

func isScene(file string) bool  { return strings.HasSuffix(file, scene.Extension) }
func isScript(file string) bool { return strings.HasSuffix(file, ".lua") }

// isAsset leaves out the top folder, where reports and screenshots land.
func isAsset(file string) bool {
	extensions := []string{".json", ".toml", ".gltf", ".glb", ".bin", ".obj", ".png", ".jpg", ".jpeg", ".hdr", ".ogg", ".wav", ".mp3", ".glsl", ".vert", ".frag", ".ttf"}
	return strings.Contains(file, "/") && !graph.IsNamed(file) && slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

// scene follows a scene whose authority scripts run on the given side. One that does not load names nothing.
func (s *survey) scene(file string, authority map[string]bool) {
	text, err := s.files.ReadText(file, scene.MaxBytes)
	if err != nil {
		return
	}
	if loaded, err := scene.ParseDraft(s.files, file, text, s.catalog); err == nil {
		s.file(loaded.Script, s.server)
		s.entities(loaded.Entities, authority)
	}
}

func (s *survey) entities(entities []scene.Entity, authority map[string]bool) {
	for _, entity := range entities {
		var record table.Record
		for _, held := range entity.Components {
			record.Components = append(record.Components, table.Component{Name: held.Name, Fields: held.Fields})
			s.data(held.Fields, s.players)
		}
		side := authority
		settings, _ := record.Component(protocol.MultiplayerComponent)
		if protocol.PlacementOf(value.Node{Index: protocol.LocalRows + 1}, &record) != protocol.PlacedAuthority || settings.Get("spawnTemplate").Bool() {
			side = s.players
		}
		for _, script := range entity.Scripts {
			s.file(script.Path, side)
			s.data(script.Params, side)
		}
		s.entities(entity.Children, authority)
	}
}

func (s *survey) data(data value.Value, side map[string]bool) {
	data.Map(func(leaf value.Value) value.Value {
		s.mention(leaf.Text(), side)
		return leaf
	})
}

// mention follows every file that a text could be the name of.
func (s *survey) mention(text string, side map[string]bool) {
	modules, err := scripts.ModulePaths(text)
	if err != nil {
		return
	}
	plain, _ := project.CleanPath(text)
	prefab, _ := scene.PrefabPath(text)
	for _, file := range append(modules, plain, prefab) {
		s.file(file, side)
	}
}

func (s *survey) file(file string, side map[string]bool) {
	if !s.exists[file] || side[file] {
		return
	}
	side[file] = true
	if isScene(file) {
		// What a player's script spawns runs on that player's side, however it is marked.
		s.scene(file, side)
	}
	if !isScript(file) {
		return
	}
	source, _ := s.files.ReadScript(file) // A script that cannot be read or parsed names nothing.
	if chunk, err := syntax.Parse(file, string(source)); err == nil {
		syntax.Walk(chunk.Main, func(node syntax.Node) bool {
			if literal, is := node.(*syntax.String); is {
				s.mention(literal.Value, side)
			}
			return true
		})
	}
}
