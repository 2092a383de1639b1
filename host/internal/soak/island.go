package main

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire"
)

// overlay is what the copy of the island gains.
//
//go:embed overlay
var overlay embed.FS

// prepare fills a folder with the island and the overlay, and has the game keep to that folder and off the sound device.
func prepare(folder, original string) error {
	added, _ := fs.Sub(overlay, "overlay")
	settings, _ := fs.ReadFile(added, "settings.toml")
	const entities = `"entities": [`
	return errors.Join(
		os.CopyFS(folder, os.DirFS(original)),
		os.RemoveAll(filepath.Join(folder, "save")),
		os.CopyFS(folder, added),
		rewrite(filepath.Join(folder, "project.toml"), func(text []byte) []byte { return append(text, settings...) }),
		rewrite(filepath.Join(folder, "scenes/main.scene.json"), func(text []byte) []byte {
			return bytes.Replace(text, []byte(entities), []byte(entities+`{"name": "Guide", "scripts": [{"path": "scripts/guide.lua"}]},`), 1)
		}),
		os.Setenv("XDG_CONFIG_HOME", filepath.Join(folder, ".config")),
		os.Setenv("ALSOFT_DRIVERS", "null"),
	)
}

func rewrite(path string, change func([]byte) []byte) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, change(text), 0o666)
}

// island is one game.
type island struct {
	*game.Game
	pilot pilot
}

func openIsland(ctx context.Context, folder string, seed uint64, seenAndHeard bool) (*island, error) {
	files, err := project.Open(folder)
	if err != nil {
		return nil, err
	}
	opened, err := game.Open(ctx, files, logbook.New(io.Discard, zerolog.Disabled, false), game.Options{Seed: seed, Sound: seenAndHeard})
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	played := &island{Game: opened}
	if err := opened.Begin(); err != nil {
		played.close()
		return nil, err
	}
	if seenAndHeard {
		opened.Show(&played.pilot, "", func() {})
	}
	return played, nil
}

func (i *island) close() {
	i.Close()
	_ = i.Files().Close()
}

func (i *island) frame(keys ...string) {
	i.pilot.hold(keys)
	i.Frame(1.0 / framesASecond)
}

// call returns the first result of a plugin's function. A failure is an error in the game's log.
func (i *island) call(function string, arguments ...value.Value) value.Value {
	reply := i.Plugins().Call(&wire.Call{Function: function, Arguments: arguments})
	if reply.Error != "" {
		i.Book().Logf(zerolog.ErrorLevel, "%s failed: %s", function, reply.Error)
	}
	if len(reply.Results) == 0 {
		return value.Value{}
	}
	return reply.Results[0]
}

// nodes returns the name of each node.
func (i *island) nodes() map[value.Node]string {
	shared, names := i.World().Table(), map[value.Node]string{}
	for row := range shared.Used {
		if node := shared.Node(row); i.World().Alive(node) {
			names[node] = i.World().Record(node).Name
		}
	}
	return names
}

func (i *island) find(wanted string) value.Node {
	for node, name := range i.nodes() {
		if name == wanted {
			return node
		}
	}
	return value.Node{}
}

// ground returns every edit to the terrain, as a file.
func (i *island) ground() string {
	return i.call("terrain.export", value.NodeRef(i.find("Ground"))).Text()
}
