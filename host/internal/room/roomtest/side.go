package roomtest

import (
	"io"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/game"
	"github.com/bulkhead-engine/bulkhead/host/internal/logbook"
	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
)

// Side is the server's game or a player's, as a test looks at it.
type Side struct {
	playing *game.Game
}

func openGame(t testing.TB, name string, files *project.Project, options game.Options) Side {
	t.Helper()
	opened, err := game.Open(t.Context(), files, logbook.New(io.Discard, zerolog.Disabled, false), options)
	must(t, err)
	side := Side{opened}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s logged:\n%s", name, strings.Join(side.Log(), "\n"))
		}
		opened.Close()
	})
	return side
}

// Log returns the messages that the side has logged.
func (s Side) Log() (messages []string) {
	for _, row := range s.playing.Book().Summary().Log {
		messages = append(messages, row.Message)
	}
	return messages
}

// Logged returns how many messages have held a text.
func (s Side) Logged(text string) (count int) {
	for _, row := range s.playing.Book().Summary().Log {
		if strings.Contains(row.Message, text) {
			count += row.Count
		}
	}
	return count
}

// Errors returns how many errors the side has logged.
func (s Side) Errors() int {
	return s.playing.Book().Summary().Errors
}

// Node returns the first node with a name, or zero.
func (s Side) Node(name string) world.Node {
	nodes := s.playing.World()
	for node := range nodes.Subtree(world.Node{}) {
		if nodes.Alive(node) && nodes.Record(node).Name == name {
			return node
		}
	}
	return world.Node{}
}

// Position returns where the first node with a name is in the world, or the origin if there is none.
func (s Side) Position(name string) geom.Vec3 {
	if node := s.Node(name); !node.IsZero() {
		return s.playing.World().Table().World(node.Index).Position
	}
	return geom.Vec3{}
}
