package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bulkhead-engine/bulkhead/host/internal/scene"
	"github.com/bulkhead-engine/bulkhead/host/internal/stage"
	"github.com/bulkhead-engine/bulkhead/host/internal/timing"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
)

// maxSceneRequests is how many loads and unloads one frame may ask for.
const maxSceneRequests = 64

// sceneQueue is the changes of scene that wait for the next frame.
type sceneQueue struct {
	requests []sceneRequest
	// added holds the roots of each scene that was loaded additively, by its name.
	added map[string][]world.Node
}

type sceneRequest struct {
	by *group
	// command has the one spelling of the scene's name.
	command protocol.Command
}

func (r *sceneRequest) replaces() bool {
	return r.command.Kind == protocol.CommandLoadScene && !r.command.Data.Bool()
}

func (r *sceneRequest) refuse(err error) {
	function := "scene.load"
	if r.command.Kind == protocol.CommandUnloadScene {
		function = "scene.unload"
	}
	r.by.refuse(&r.command, fmt.Sprintf("%s(%s): %v", function, value.String(r.command.Name), err))
}

func (g *group) requestScene(command *protocol.Command) {
	queue := &g.director.scenes
	request := sceneRequest{g, *command}
	name, err := scene.Named(command.Name)
	if err = cmp.Or(g.require(protocol.RightScene), err); err != nil {
		request.refuse(err)
		return
	}
	request.command.Name = name
	last := len(queue.requests) - 1
	switch {
	case last >= 0 && request.replaces() && queue.requests[last].replaces() && queue.requests[last].command.Name == name:
		// Several scripts have asked for the same change.
	case len(queue.requests) == maxSceneRequests:
		request.refuse(fmt.Errorf("a frame takes at most %d loads and unloads", maxSceneRequests))
	default:
		queue.requests = append(queue.requests, request)
	}
}

// changeScenes carries out the last frame's requests, in order.
func (d *Director) changeScenes(moment Moment) {
	d.Stage.BeginFrame()
	requests := d.scenes.requests
	if len(requests) == 0 {
		return
	}
	defer d.Meter.Enter(d.Meter.Enter(timing.Untimed))
	defer d.Meter.BeginPart(partSceneLoad).End()
	d.scenes.requests = nil
	for index := range requests {
		request := &requests[index]
		var err error
		if request.command.Kind == protocol.CommandUnloadScene {
			err = d.unload(request.command.Name, moment)
		} else {
			err = d.load(request, moment)
		}
		if err != nil {
			request.refuse(err)
		}
	}
	d.Plugins.Sync()
}

func (d *Director) load(request *sceneRequest, moment Moment) error {
	name := request.command.Name
	loaded, err := scene.LoadNamed(d.Files, name, d.Catalog)
	if err != nil {
		return err
	}
	if request.replaces() {
		err = d.replace(loaded, moment)
	} else {
		err = d.add(loaded, request)
	}
	if err != nil {
		return err
	}
	if d.Referee != nil {
		d.Referee.SceneLoaded(request.replaces())
	}
	d.tellAll(protocol.Event{Kind: protocol.EventSceneLoaded, Name: name, Data: value.Bool(!request.replaces())})
	return nil
}

func (d *Director) add(loaded *scene.Scene, request *sceneRequest) error {
	nodes := loaded.Nodes
	if loaded.Script != "" {
		nodes++
	}
	if err := request.by.mayMake(nodes); err != nil {
		return err
	}
	if request.command.Ticket == protocol.LoadEnvironment {
		stage.TagEnvironment(loaded.Entities)
	}
	roots, err := d.Stage.Add(loaded)
	if err != nil {
		return err
	}
	for _, root := range roots {
		request.by.enter(root, &request.command)
	}
	if d.scenes.added == nil {
		d.scenes.added = map[string][]world.Node{}
	}
	name := request.command.Name
	earlier := slices.DeleteFunc(d.scenes.added[name], func(root world.Node) bool { return !d.World.Alive(root) })
	d.scenes.added[name] = append(earlier, roots...)
	return nil
}

func (d *Director) unload(name string, moment Moment) error {
	roots, found := d.scenes.added[name]
	if !found {
		return errors.New("that scene has not been loaded with `additive = true`")
	}
	delete(d.scenes.added, name)
	d.doomed = append(d.doomed, roots...)
	d.settle(false, moment)
	return nil
}

// replace swaps the scene for another. What the old one's onDestroy hooks spawn goes with it.
func (d *Director) replace(loaded *scene.Scene, moment Moment) error {
	d.doomed = append(d.doomed, d.World.Uproot()...)
	d.settle(false, moment)
	for _, root := range d.World.Uproot() {
		d.remove(root)
	}
	clear(d.scenes.added)
	d.variables.EndScene()
	d.World.BeginScene()
	err := d.Stage.Open(loaded)
	d.tellAll(d.briefing())
	return err
}

func (d *Director) briefing() protocol.Event {
	current := d.Stage.Current()
	return protocol.Event{Kind: protocol.EventBriefing, Name: current.Name, Data: value.Table(
		value.Named("state", value.String(current.State)),
		value.Named("mode", value.String(current.Mode)),
		value.Named("variables", d.variables.Dump()),
		value.Named("list", scene.Strings(scene.List(d.Files))),
	)}
}

// brief tells a new process of the scene, and of the nodes that its group has made.
func (g *group) brief() {
	due := false
	for _, w := range g.workers {
		due = due || w.child != nil && w.child != w.briefed
		w.briefed = w.child
	}
	if !due {
		return
	}
	g.tell(g.director.briefing())
	for _, node := range g.inSceneOrder(slices.Collect(maps.Keys(g.ledger.made))) {
		g.tell(protocol.Event{Kind: protocol.EventMade, Node: node})
	}
}
