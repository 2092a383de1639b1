package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/rs/zerolog"

	"github.com/bulkhead-engine/bulkhead/host/internal/room/combat"
	"github.com/bulkhead-engine/bulkhead/host/internal/scripts"
	"github.com/bulkhead-engine/bulkhead/host/internal/world"
	"github.com/bulkhead-engine/bulkhead/scripthost/protocol"
	"github.com/bulkhead-engine/bulkhead/sdk/geom"
	"github.com/bulkhead-engine/bulkhead/sdk/value"
	"github.com/bulkhead-engine/bulkhead/sdk/wire/table"
)

// maxCopies counts those that wait to respawn too.
const maxCopies = 4096

// The ways in which a copy ends.
const (
	endDespawned      = "despawned"
	endDestroyed      = "destroyed"
	endFell           = "fell"
	endControllerLeft = "controller_left"
)

// order is how a copy was asked for, and so how it respawns.
type order struct {
	// call is nil in a restored world.
	call     *scripts.RoomCall
	template string
	position geom.Vec3
	// yaw and killHeight may be nil.
	yaw, killHeight, variables value.Value
	delay                      time.Duration
	controller                 *seat
	controllable               bool
	// due is when it respawns, by the room's elapsed time.
	due time.Duration
}

// spawn returns the copy's id and no reason, and then for the script process its nodes and its variables.
func (r *Referee) spawn(call *scripts.RoomCall) ([]value.Value, error) {
	refusal := func(reason string) ([]value.Value, error) { return []value.Value{{}, value.String(reason)}, nil }
	template, options := r.templateNamed(call.Argument(0).Text()), call.Argument(4)
	controller := r.seats[options.Get("controller").Text()]
	switch {
	case template.IsZero():
		return refusal(reasonUnknownTemplate)
	case controller == nil && !options.Get("controller").IsNil():
		return refusal(reasonUnknownParticipant)
	case controller != nil && len(controller.nodes) == maxControlled, len(r.copies)+len(r.respawns) >= maxCopies:
		return refusal(reasonTooMany)
	}
	asked, err := r.readOrder(call, template, controller)
	if err != nil {
		return nil, err
	}
	root, err := r.makeCopy(asked, template)
	if err != nil {
		return nil, err
	}
	var made []value.Value
	for node := range r.game.World().Subtree(root) {
		made = append(made, value.NodeRef(node))
	}
	return []value.Value{idOf(root), {}, value.List(made...), asked.variables}, nil
}

func (r *Referee) templateNamed(name string) world.Node {
	for _, node := range r.templates {
		if r.game.World().Record(node).Name == name {
			return node
		}
	}
	return world.Node{}
}

func (r *Referee) readOrder(call *scripts.RoomCall, template world.Node, controller *seat) (*order, error) {
	settings, options := r.settingsOf(template), call.Argument(4)
	option := func(name string) value.Value {
		if given := options.Get(name); !given.IsNil() {
			return given
		}
		return settings.Get(name)
	}
	position, err := vectorAt(call, 1)
	if err != nil || !geom.Sane(options.Get("yaw").Number()) {
		return nil, errors.New(notFinite)
	}
	variables := map[string]value.Value{}
	for _, layer := range []value.Value{settings.Get("variables"), options.Get("variables")} {
		if !layer.IsNil() && layer.Kind() != value.KindTable && (layer.Kind() != value.KindList || layer.Len() > 0) {
			return nil, fmt.Errorf("`variables = %s` is not accepted; it takes a table of values by name", layer)
		}
		for name, held := range layer.Entries() {
			variables[name.Text()] = held
		}
	}
	var entries []value.Entry
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		entries = append(entries, value.Named(name, variables[name]))
	}
	return &order{
		call: call, template: call.Argument(0).Text(), position: position, controller: controller,
		yaw: options.Get("yaw"), killHeight: option("killHeight"), variables: value.Table(entries...),
		delay: time.Duration(option("respawnDelayMs").Number() * float64(time.Millisecond)),
		controllable: controller != nil || settings.Get("controllable").Bool() || settings.Get("playerSlot").Int() > 0 ||
			protocol.TypeOf(r.game.World().Record(template)) == "character",
	}, nil
}

// makeCopy leaves nothing after an error.
func (r *Referee) makeCopy(asked *order, template world.Node) (world.Node, error) {
	nodes, director := r.game.World(), r.game.Scripts()
	originals := slices.Collect(nodes.Subtree(template))
	if asked.call != nil {
		if err := asked.call.MayMake(len(originals)); err != nil {
			return world.Node{}, err
		}
	}
	copies := map[world.Node]world.Node{}
	for _, original := range originals {
		blueprint := r.blueprintOf(original, copies[nodes.Parent(original)])
		if original == template {
			r.placeRoot(blueprint, asked, template)
		}
		made, err := nodes.Create(blueprint)
		if err != nil {
			return world.Node{}, r.abandon(copies[template], err)
		}
		copies[original] = made
	}
	root := copies[template]
	for name, held := range asked.variables.Entries() {
		if err := director.SetVariable(protocol.Variable{Scope: protocol.ScopeObject, Node: root, Name: name.Text()}, held); err != nil {
			return world.Node{}, r.abandon(root, err)
		}
	}
	if asked.call != nil {
		asked.call.Made(root)
	}
	r.catchUp()
	r.copies[root] = asked
	r.set(subject{kind: kindTemplate, node: root}, value.String(asked.template))
	if asked.controller != nil && len(asked.controller.nodes) < maxControlled {
		r.hand(root, asked.controller)
	}
	director.CallHook(protocol.HookObjectSpawned, value.NodeRef(root), value.String(asked.template))
	return root, nil
}

// abandon destroys the start of a copy, which may be zero, and returns the error that ended it.
func (r *Referee) abandon(root world.Node, err error) error {
	if !root.IsZero() {
		r.game.World().Destroy(root)
	}
	return err
}

func (r *Referee) blueprintOf(original, parent world.Node) *world.Blueprint {
	shared := r.game.World().Table()
	pose := shared.Local[original.Index]
	return &world.Blueprint{
		Parent: parent, Position: pose.Position, Angles: pose.Rotation.Angles(), Scale: pose.Scale,
		Disabled: shared.Identity[original.Index].Flags&table.FlagEnabled == 0, Record: *r.game.World().Record(original),
	}
}

// placeRoot makes the template's blueprint that of a copy, which is no template and has no slot.
func (r *Referee) placeRoot(blueprint *world.Blueprint, asked *order, template world.Node) {
	pose := r.game.World().Table().World(template.Index)
	blueprint.Position, blueprint.Angles, blueprint.Scale, blueprint.Disabled = asked.position, pose.Rotation.Angles(), pose.Scale, false
	if !asked.yaw.IsNil() {
		blueprint.Angles.Yaw = asked.yaw.Number()
	}
	components := slices.Clone(blueprint.Record.Components)
	settings := &components[slices.IndexFunc(components, func(part table.Component) bool { return part.Name == protocol.MultiplayerComponent })].Fields
	*settings = settings.With("spawnTemplate", value.Value{}).With("playerSlot", value.Value{}).With("controllable", value.Bool(asked.controllable))
	blueprint.Record.Components = components
}

func (r *Referee) despawn(call *scripts.RoomCall) ([]value.Value, error) {
	node, respawn := r.object(call.Argument(0)), call.Argument(1).Get("respawn")
	switch {
	case node.IsZero():
		return outcome(reasonUnknownObject)
	case r.copies[node] == nil:
		return outcome(reasonNotSpawned)
	}
	if err := call.MayChange(node); err != nil {
		return nil, err
	}
	r.endCopy(node, endDespawned, respawn.IsNil() || respawn.Bool())
	r.game.Scripts().Doom(node)
	return outcome("")
}

// Retracted implements [scripts.Referee]. The script will spawn such a copy again itself.
func (r *Referee) Retracted(root world.Node) {
	r.endCopy(root, endDestroyed, false)
}

// Withdraw implements [scripts.Referee].
func (r *Referee) Withdraw(repeated func(call *scripts.RoomCall) bool) {
	r.catchUp()
	r.respawns = slices.DeleteFunc(r.respawns, func(waiting *order) bool { return waiting.call != nil && repeated(waiting.call) })
}

// endCopy stops counting a node as a copy, and reports whether it was one. The caller sees to its destruction.
func (r *Referee) endCopy(node world.Node, reason string, mayRespawn bool) bool {
	asked := r.copies[node]
	if asked == nil {
		return false
	}
	delete(r.copies, node)
	r.set(subject{kind: kindTemplate, node: node}, value.Value{})
	asked.controller, asked.due = r.controllers[node], r.elapsed+asked.delay
	r.hand(node, nil)
	respawning := mayRespawn && asked.delay > 0
	if respawning {
		r.respawns = append(r.respawns, asked)
	}
	r.game.Scripts().CallHook(protocol.HookObjectDespawned, idOf(node), value.String(asked.template), value.String(reason), value.Bool(respawning))
	return true
}

func (r *Referee) despawnFallen() {
	var fallen []world.Node
	for node, asked := range r.copies {
		if !asked.killHeight.IsNil() && combat.Height(r.game.World().Table(), node) < asked.killHeight.Number() {
			fallen = append(fallen, node)
		}
	}
	slices.SortFunc(fallen, func(a, b world.Node) int { return cmp.Compare(a.Index, b.Index) })
	for _, node := range fallen {
		r.endCopy(node, endFell, true)
		r.game.Scripts().Doom(node)
	}
}

func (r *Referee) respawn() {
	var due []*order
	r.respawns = slices.DeleteFunc(r.respawns, func(asked *order) bool {
		if asked.due <= r.elapsed {
			due = append(due, asked)
		}
		return asked.due <= r.elapsed
	})
	for _, asked := range due {
		err := errors.New("the template has gone")
		if template := r.templateNamed(asked.template); !template.IsZero() {
			_, err = r.makeCopy(asked, template)
		}
		if err != nil {
			r.host.Logf(zerolog.WarnLevel, "a copy of %s did not respawn: %v", value.String(asked.template), err)
		}
	}
}
