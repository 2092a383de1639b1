package scripts

import (
	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// source is one script file. What the host knows of it outlasts the process that runs it.
type source struct {
	protocol.Source
	group *group
	// kills counts the processes that were lately lost while it was running, the last at the game's time killedAt.
	kills    int
	killedAt float64
	// told holds the faults of this version that one of the group's workers has reported.
	told []string
}

// discover finds the scripts on nodes that are new since the last call.
func (d *Director) discover() {
	shared := d.World.Table()
	entries, complete := d.cursor.Read(shared, table.ChangeCreated|table.ChangeRecord|table.ChangeFlags)
	if !complete {
		for node := range d.World.Subtree(world.Node{}) {
			d.expect(node)
		}
	}
	for _, entry := range entries {
		if node := shared.Node(entry.Row); !node.IsZero() {
			d.expect(node)
		}
	}
}

func (d *Director) expect(node world.Node) {
	if !d.runsHere(node) {
		return
	}
	for _, script := range d.World.Record(node).Scripts {
		d.sourceAt(script.Path).group.startDue = true
	}
}

// sourceAt reads a script the first time that it is needed. One that cannot be
// read is reported once, and stays stopped until it is saved.
func (d *Director) sourceAt(path string) *source {
	if known := d.sources[path]; known != nil {
		return known
	}
	d.follow(path)
	text, err := d.readScript(path)
	if err != nil {
		d.Book.Add(logbook.Entry{Level: zerolog.ErrorLevel, Message: err.Error(), Script: path})
	}
	group := d.groups[d.Files.Config.GroupOf(path)]
	added := group.addSource(protocol.Source{Path: path, Text: string(text), Stopped: err != nil})
	group.resend(added)
	d.sources[path] = added
	return added
}

// addSource gives a file its ID.
func (g *group) addSource(file protocol.Source) *source {
	file.ID = uint32(len(g.sources) + 1)
	added := &source{Source: file, group: g}
	g.sources = append(g.sources, added)
	return added
}

// source returns the group's script with an ID that its process sent, or nil.
func (g *group) source(id uint32) *source {
	if id == 0 || int(id) > len(g.sources) {
		return nil
	}
	return g.sources[id-1]
}
