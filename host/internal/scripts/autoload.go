package scripts

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// autoload puts each script of the groups that ask for it on a persistent node, named for its kind. In a room they are the server's.
func (d *Director) autoload() error {
	config := &d.Files.Config
	if d.Role == protocol.RoleClient || !slices.ContainsFunc(config.Groups, func(group project.ScriptGroup) bool { return group.Autoload }) {
		return nil
	}
	for file, err := range d.Files.Walk(".") {
		if err != nil {
			return fmt.Errorf("looking for scripts to autoload: %w", err)
		}
		kind, isScript := strings.CutSuffix(path.Base(file), ".lua")
		if !isScript || !config.Groups[config.GroupOf(file)].Autoload {
			continue
		}
		record := table.Record{Name: kind, Scripts: []table.Script{{Path: file, Params: value.Table()}}}
		node, err := d.World.Create(&world.Blueprint{Scale: geom.V(1, 1, 1), Record: record})
		if err != nil {
			return fmt.Errorf("autoloading %s: %w", file, err)
		}
		d.World.SetFlag(node, table.FlagPersistent, true)
	}
	return nil
}
