package scripts

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bulkhead-engine/bulkhead/host/internal/project"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxMisses bounds the missing files that a group may have watched for.
const maxMisses = 256

// ModulePaths returns where a module may be, in the order of looking.
func ModulePaths(name string) ([]string, error) {
	if name == "" || len(name) > protocol.MaxKeyBytes {
		return nil, fmt.Errorf("a module's name takes 1 to %d bytes", protocol.MaxKeyBytes)
	}
	stem := strings.TrimSuffix(name, ".lua")
	if !strings.ContainsAny(stem, `/\`) {
		stem = strings.ReplaceAll(stem, ".", "/")
	}
	clean, err := project.CleanPath(stem + ".lua")
	if err != nil {
		return nil, err
	}
	return []string{"scripts/" + clean, clean}, nil
}

// provide answers a request for a module, and notes who must be reloaded with it.
func (g *group) provide(request protocol.ModuleRequest) ([]value.Value, error) {
	user := g.source(request.User)
	if user == nil {
		return nil, errors.New("no script asked for it")
	}
	paths, err := ModulePaths(request.Name)
	if err != nil {
		return nil, err
	}
	var missing error
	for _, path := range paths {
		module, err := g.moduleAt(path)
		if err == nil || g.misses < maxMisses {
			g.depend(user, path, err != nil)
		}
		if err == nil {
			return protocol.ModuleReply(module.Source), nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if missing == nil {
			missing = err
		}
	}
	return nil, fmt.Errorf("the module is neither %s nor %s: %w", paths[0], paths[1], missing)
}

func (g *group) depend(user *source, path string, missed bool) {
	if slices.Contains(g.users[path], user) {
		return
	}
	if missed {
		g.misses++
	}
	g.users[path] = append(g.users[path], user)
	if g.apart() {
		// They are reloaded in this order, which must not be that in which the workers happened to ask.
		slices.SortStableFunc(g.users[path], func(a, b *source) int { return strings.Compare(a.Path, b.Path) })
	}
	g.director.follow(path)
}

func (g *group) moduleAt(path string) (*source, error) {
	if known := g.modules[path]; known != nil {
		return known, nil
	}
	_, reloaded := g.director.Tape.Former(path)
	if _, err := g.director.Files.Find(path); err != nil && !reloaded {
		return nil, err
	}
	g.director.follow(path)
	text, err := g.director.readScript(path)
	if err != nil {
		return nil, err
	}
	g.modules[path] = g.addSource(protocol.Source{Path: path, Text: string(text), Module: true})
	return g.modules[path], nil
}
